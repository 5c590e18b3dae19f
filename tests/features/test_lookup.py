import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xling.features.language import FALSE_FRIEND, Language
from xling.features.layout import Feature, Layout
from xling.features.lookup import Lookup
from xling.features.traits import listed_words
from xling.features.values import Numbering, TemplateValues
from xling.representations.lexicon import Lexicon
from xling.representations.word_index import WordIndex
from xling.text import strings
from xling.text.characters import FORMS
from xling.text.rules import Rules
from xling.text.strings import packed, unpacked

WORDS = st.lists(st.text("aAbÉªµя中1-\1😀\ud800", max_size=10), max_size=12)
RULES = Rules(function_words=["ab"], connectors=["a"])
VECTORS = replace(
    Lexicon.from_vectors(["riu", "Vic", "ONU", "Pau", "pau", "vic", "Serra"], np.eye(7), "ca"),
    aliases=WordIndex.of({"río": 0, "paz": 4, "pau": 0}),
)


def lookup():
    kind = Layout([Feature(lexicon="v")], ["v"]).kinds[0]
    return Lookup([(kind, VECTORS)], Numbering({kind.name: {}}, grow=True))


def plain_values(word):
    """The compiled templates, in plain Python."""
    classes = "".join("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word)
    shape = re.sub(r"(.)\1+", r"\1", classes)
    lower = word.lower()
    return {
        "word": word,
        "lower": lower,
        "prefix2": lower[:2],
        "suffix2": lower[-2:],
        "shape": shape,
        "long_shape": classes[:8],
        "outline": word if word in ("a", "ab") else shape[:3],
    }


@given(WORDS, WORDS)
def test_compiled_templates_agree_with_plain_python(known, asked):
    names = [name.rstrip("2") for name in plain_values("")]
    kinds = Layout([Feature(template=names, lengths=[2])], []).kinds
    vocabulary = {kind.name: {} for kind in kinds}
    for words, grow in [(known, True), (asked + known, False)]:
        ids = np.empty((len(kinds), len(words)), np.int32)
        values = TemplateValues(kinds, RULES, listed_words(RULES), Numbering(vocabulary, grow))
        values.fill(packed(words), packed(words), [], ids)
        for word, found in zip(words, ids.T.tolist(), strict=True):
            assert found == [vocabulary[kind].get(value, -1) for kind, value in plain_values(word).items()]
        assert not grow or (ids >= 0).all()


def test_a_false_friend_keeps_its_affixes_but_is_another_word():
    kinds = Layout([Feature(template=["lower", "suffix"], lengths=[2])], []).kinds
    vocabulary, ids = {"lower": {"cama": 0}, "suffix2": {"ma": 1}}, np.empty((2, 1), np.int32)
    values = TemplateValues(kinds, RULES, listed_words(RULES), Numbering(vocabulary, grow=False))
    values.fill(packed(["cama"]), packed(["cama" + FALSE_FRIEND]), [], ids)
    assert ids.tolist() == [[-1], [1]]


@given(st.text("aAbÉªµя中1-'", max_size=10))
def test_recasing_agrees_with_python(word):
    codes, _ = packed([word])
    cases = {
        "LOWER_CASE": str.lower,
        "UPPER_CASE": str.upper,
        "CAPITALISED": str.capitalize,
        "TITLE_CASE": str.title,
    }
    for case, python in cases.items():
        out = np.empty_like(codes)
        strings.recase(codes, 0, len(word), getattr(strings, case), FORMS, out, 0)
        assert unpacked((out, np.array([0, len(word)]))) == [python(word)]
    flags = strings.case_flags(codes, 0, len(word), FORMS)
    assert (strings.is_lower(flags), strings.is_upper(flags)) == (word.islower(), word.isupper())


def test_capitals_that_are_not_only_the_case_of_a_word_keep_it_from_being_read():
    language = Language(RULES, {"amb": "con", "cap": "cabeza", "cama": "cama" + FALSE_FRIEND})
    words = ["AMB", "CAP", "Cap", "CaP", "Cama", ""]
    assert language.read(words) == ["CON", "CAP", "Cabeza", "CaP", "Cama", ""]


@pytest.mark.parametrize(
    ("code", "written", "reading", "row"),
    [
        ("ca", "pau", "río", 4),
        ("ca", "rivera", "río", 0),
        ("ca", "Riu", "Río", 0),
        ("ca", "SERRA", "SIERRA", 6),
        ("ca", "onu", "onu", -1),
        ("es", "pau", "pau", 0),
        ("es", "Vic", "Vic", 1),
        ("es", "X", "VIC", 1),
    ],
)
def test_a_missing_word_is_tried_in_the_other_language_and_then_recased(code, written, reading, row):
    rows = np.empty((1, 1), np.int32)
    lookup().fill(packed([written]), packed([reading]), code, rows)
    assert rows.item() == row


def test_the_usual_case_is_the_commonest_with_a_handicap_for_capitals():
    words = packed(["vic", "onu", "PAU", "nou", "paz"])
    assert unpacked(lookup().usual_case(words, "ca")) == ["Vic", "ONU", "pau", "Nou", "Paz"]
    assert unpacked(lookup().usual_case(words, "es"))[-1] == "paz"


@given(WORDS, st.data())
def test_replacing_packed_strings_is_like_replacing_in_a_list(words, data):
    others = data.draw(
        st.dictionaries(st.integers(0, max(len(words) - 1, 0)), st.text(), max_size=len(words))
    )
    indices = np.array([*others], np.int64)
    assert unpacked(packed(words), indices) == [words[n] for n in others]
    expected = [others.get(n, word) for n, word in enumerate(words)]
    assert unpacked(strings.replaced(packed(words), indices, others.values())) == expected


@given(st.sampled_from([{}, {"l.l": "l·l"}, {"ss": "ç", "Ñ": "ny"}]), st.text("lLsSñÑa1.·-'’×:/", max_size=5))
def test_a_token_of_plain_characters_is_its_own_key(folds, token):
    rules = Rules(folds=folds)
    if all(ord(c) < len(rules.plain) and rules.plain[ord(c)] for c in token):
        assert rules.key(token) == token and not set(token) & set("'×:")
    assert rules.plain[ord("a")] and rules.plain[ord("-")]
