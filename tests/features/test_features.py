from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xling.corpus.sentence import Sentence, Span
from xling.errors import XlingError
from xling.features import templates, user_templates
from xling.features.encoding import encode, encode_and_extend
from xling.features.index import FeatureIndex
from xling.features.language import plain_language
from xling.features.layout import EDGE, Feature, Layout
from xling.model.model import CASED, Model
from xling.representations.lexicon import Lexicon
from xling.settings import convert
from xling.text.rules import Rules, load_rules

TEXT = 'visita el Banco de la Nación hoy y lee " Tres días más " .'
LEXICONS = {"brown": Lexicon.from_values({"el": ["0", "01"], "hoy": ["1"]})}


def features_of(token, *lines, sentence=None):
    sentence = sentence or Sentence(TEXT.split(), [Span(2, 6, "ORG")])
    model = Model(["ORG"], "es", "es", {"es": plain_language(load_rules("es"))}, LEXICONS)
    index = FeatureIndex(Layout(convert(lines, list[Feature], "test"), LEXICONS))
    encoded, _ = encode_and_extend([sentence], index, partial(model.describer, CASED))
    position = sentence.tokens.index(token)
    rows = encoded.matrix(slice(position, position + 1)).indices
    return {
        " ".join(f"{kind}@{slot}={value}" for kind, slot, value in encoded.index.parts(row)) for row in rows
    }


@pytest.mark.parametrize(
    ("token", "line", "expected"),
    [
        ("el", {"template": "word", "at": [-2, 1]}, {"word@-2=<edge>", "word@1=Banco"}),
        ("Nación", {"template": ["prefix", "suffix"], "lengths": [3]}, {"prefix3@0=nac", "suffix3@0=ión"}),
        ("la", {"template": "lower", "at": ["first", "last"]}, {"lower@first=banco", "lower@last=nación"}),
        (
            "Nación",
            {"template": "word", "at": ["before2", "after"]},
            {"word@before2=visita", "word@after=hoy"},
        ),
        ("Banco", {"template": "word", "at": ["next_capital"]}, {"word@next_capital=Nación"}),
        ("hoy", {"template": "word", "at": ["first", "before_quote"]}, set()),
        ("más", {"template": "word", "at": ["before_quote"]}, {"word@before_quote=lee"}),
        ("de", {"together": ["word_type@-1 shape@0"]}, {"word_type@-1=capitalised shape@0=x"}),
        ("Banco", {"lexicon": "brown", "at": [-1]}, {"lexicon:brown@-1=0", "lexicon:brown@-1=01"}),
        ("Banco", {"together": ["brown@-1 brown@0"]}, {"lexicon:brown@-1=0 lexicon:brown@0=<missing>"}),
        ("hoy", {"template": "shape", "min_count": 5}, {"shape@0=x"}),
        ("Banco", {"template": "shape", "min_count": 5}, set()),
        ("Banco", {"template": "word", "min_entity_count": 1}, {"word@0=Banco"}),
        ("hoy", {"template": "word", "min_entity_count": 1}, set()),
    ],
)
def test_features_at_a_token(token, line, expected):
    assert features_of(token, line) == expected


def test_every_joint_of_a_list_is_on():
    joints = [f"word@0 word@{offset}" for offset in range(1, 9)]
    expected = {f"word@0=el word@{n}={word}" for n, word in enumerate(TEXT.split()[2:10], 1)}
    assert features_of("el", {"together": joints}) == expected


PARTS = st.lists(st.tuples(st.sampled_from(["word", "shape"]), st.integers(-2, 1)), min_size=2, max_size=3)
SENTENCES = st.lists(st.lists(st.sampled_from(["a", "b", "A"]), max_size=5), min_size=1, max_size=4)


@given(st.lists(st.tuples(PARTS, st.integers(1, 3)), min_size=1, max_size=3), SENTENCES, SENTENCES)
def test_shifted_joints_are_on_where_training_saw_their_values(families, seen, new):
    joints = [[(kind, at + n) for kind, at in parts] for parts, size in families for n in range(size)]

    def values(joint, sentences):
        spelt = {"word": str, "shape": lambda word: "X" if word.isupper() else "x"}
        return [
            [(kind, at, spelt[kind](s[i + at]) if 0 <= i + at < len(s) else EDGE) for kind, at in joint]
            for s in sentences
            for i in range(len(s))
        ]

    together = [" ".join(f"{kind}@{at}" for kind, at in joint) for joint in joints]
    model = Model(["ORG"], "es", "es", {"es": plain_language(Rules())})
    index, describer = FeatureIndex(Layout([Feature(together=together)], ())), partial(model.describer, CASED)
    index = encode_and_extend([*map(Sentence, [*seen, ["a"]])], index, describer)[0].index
    for joint, rows in zip(joints, encode([*map(Sentence, new)], index, describer).joint_rows, strict=True):
        known = values(joint, [*seen, ["a"]])
        expected = [own if own in known else None for own in values(joint, new)]
        assert [index.parts(row) if row >= 0 else None for row in rows] == expected


def test_a_column_is_a_feature():
    sentence = Sentence(["el", "vino"], columns=[["DET", "NOUN"]])
    assert features_of("vino", {"column": 1, "at": [-1]}, sentence=sentence) == {"column1@-1=DET"}
    with pytest.raises(XlingError, match="need 1 column"):
        features_of("hoy", {"column": 1})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"template": "sufix"}, "Did you mean 'suffix'"),
        ({"template": "suffix"}, "needs lengths"),
        ({"template": "word", "at": ["frist"]}, "Did you mean 'first'"),
        ({"template": "word", "at": [99]}, "within ±8"),
        ({"lexicon": "browm"}, "Did you mean 'brown'"),
        ({"together": ["shape"]}, "parts like"),
        ({"at": [0]}, "exactly one of"),
    ],
)
def test_mistakes_are_named(line, message):
    with pytest.raises(XlingError, match=message):
        features_of("hoy", line)


def test_a_template_of_ones_own(tmp_path, monkeypatch):
    registry = dict(templates.TEMPLATES)
    for module in (templates, user_templates):
        monkeypatch.setattr(module, "TEMPLATES", registry)
    monkeypatch.setattr(user_templates, "USER_FILES", {})
    (tmp_path / "own.py").write_text(
        "def size(word):\n    return len(word)\ndef odd(word):\n    return word[3]\n"
    )
    assert user_templates.load_templates(tmp_path / "own.py") == ["size", "odd"]
    assert features_of("hoy", {"template": "size"}) == {"size@0=3"}
    with pytest.raises(XlingError, match=r"line 3: odd\('el'\) raised IndexError"):
        features_of("hoy", {"template": "odd"})
