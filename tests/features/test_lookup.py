from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xling.features.layout import Feature, Layout
from xling.features.lookup import Lookup
from xling.features.templates import long_shape
from xling.features.values import Numbering, TemplateValues
from xling.representations.lexicon import Lexicon
from xling.representations.word_index import WordIndex
from xling.text.rules import Rules

WORDS = st.lists(st.text("aAbİß·\0\1😀\ud800", max_size=5), max_size=12)
VECTORS = replace(
    Lexicon.from_vectors(["riu", "Vic", "ONU", "Pau", "pau", "vic", "Serra"], np.eye(7), "ca"),
    aliases=WordIndex.of({"río": 0, "paz": 4, "pau": 0}),
)


def lookup(code):
    kind = Layout([Feature(lexicon="v")], ["v"]).kinds[0]
    return Lookup([(kind, VECTORS)], code, Numbering({kind.name: {}}, grow=True))


@given(WORDS, WORDS)
def test_compiled_cuts_find_what_a_dict_of_slices_finds(known, asked):
    features = [Feature(template=["word", "lower", "prefix", "suffix"], lengths=[2])]
    kinds = Layout(features, []).kinds
    vocabulary = {kind.name: {} for kind in kinds}
    for words, grow in [(known, True), (asked, False)]:
        ids = np.empty((4, len(words)), np.int32)
        values = TemplateValues(kinds, Rules(), Numbering(vocabulary, grow))
        values.fill({"word": words, "spelling": words}, ids)
        for word, found in zip(words, ids.T.tolist(), strict=True):
            cuts = [word, word.lower(), word.lower()[:2], word.lower()[-2:]]
            assert found == [own.get(cut, -1) for own, cut in zip(vocabulary.values(), cuts, strict=True)]


@given(st.text("aAǅª中1-", max_size=10))
def test_long_shape_has_a_class_for_each_character(word):
    classes = ["X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word]
    assert long_shape(word) == "".join(classes[:8])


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
    lookup(code).fill([written], [reading], rows)
    assert rows.item() == row


def test_the_usual_case_is_the_commonest_with_a_handicap_for_capitals():
    assert lookup("ca").usual_case(["vic", "onu", "pau", "nou"]) == ["Vic", "ONU", "pau", "Nou"]
    assert lookup("es").usual_case(["paz", "vic"]) == ["paz", "Vic"]
