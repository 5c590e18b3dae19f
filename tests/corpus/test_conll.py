import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xling.corpus.load import load_sentences
from xling.corpus.schemes import SCHEMES, spans_from_tags, tags_from_spans
from xling.corpus.sentence import Sentence, Span
from xling.errors import XlingError


def load(content):
    Path("a.conll").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_sentences("a.conll")


BERGA = [Sentence(["Berga"], [Span(0, 1, "LOC")])]
ALCALDE = "L’ O\nalcalde O\nde O\nMataró B-LOC\n"
ALCALDE_READ = [Sentence(["L’", "alcalde", "de", "Mataró"], [Span(3, 4, "LOC")])]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("-DOCSTART- O\nReus B-LOC\ncreix O\n", [Sentence(["Reus", "creix"], [Span(0, 1, "LOC")])]),
        ("# O\n3 O\n#Olot B-LOC\n", [Sentence(["#", "3", "#Olot"], [Span(2, 3, "LOC")])]),
        (
            "Plou O\n\nVisca O\nValls B-LOC",
            [Sentence(["Plou"]), Sentence(["Visca", "Valls"], [Span(1, 2, "LOC")])],
        ),
        (b"Le\xf3n B-LOC\n", [Sentence(["León"], [Span(0, 1, "LOC")])]),
        (ALCALDE.encode("cp1252"), ALCALDE_READ),
        (ALCALDE.encode("utf-16"), ALCALDE_READ),
        ("\ufeff-DOCSTART- O\r\n\r\nBerga\tB-LOC\r\n", BERGA),
        ("-DOCSTART- -X- -X- O\n\n\n \t\n  Berga   S-LOC \n", BERGA),
        ("token\ttag\nBerga\tb-loc\n", BERGA),
        ("# sent_id = 1\n# text = Berga\nBerga U-LOC\n", BERGA),
        ("la Seu\tB-LOC\nés\tO\n", [Sentence(["la Seu", "és"], [Span(0, 1, "LOC")])]),
        ("10\u00a0000 O\n[ O\n", [Sentence(["10\u00a0000", "["])]),
        ('{ O\n" O\n', [Sentence(["{", '"'])]),
        ("Vic NP x B-NOM-LLOC\n", [Sentence(["Vic"], [Span(0, 1, "NOM-LLOC")], [["NP"], ["x"]])]),
    ],
)
def test_files_as_people_save_them(content, expected):
    assert load(content) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a O\n\nb O\nVic ORG\n", "a.conll, line 4: 'ORG' is not a tag"),
        ("a O\nVic\n", "a.conll, line 2: 1 columns"),
        ("Vic\n", "line 1: expected a token and its tag"),
        ("Vic B-\n", "is not a tag"),
        ("\n\n  \n", "no labelled sentences"),
    ],
)
def test_bad_files_are_refused_with_the_place(content, message):
    with pytest.raises(XlingError, match=message):
        load(content)


def test_language_prefix_slice_and_compression():
    Path("a.gz").write_bytes(gzip.compress(b"a O\n\nb O\n\nc O\n"))
    assert load_sentences("gl:a.gz[1:]") == [Sentence(["b"], language="gl"), Sentence(["c"], language="gl")]
    assert load_sentences("a.gz[:1]") == [Sentence(["a"])]


@pytest.mark.parametrize(
    ("scheme", "tags"),
    [
        ("BIO", "B-A I-A I-A B-A O B-B"),
        ("IOB1", "I-A I-A I-A B-A O I-B"),
        ("BIOES", "B-A I-A E-A S-A O S-B"),
        ("BILOU", "B-A I-A L-A U-A O U-B"),
    ],
)
def test_each_scheme(scheme, tags):
    spans = [Span(0, 3, "A"), Span(3, 4, "A"), Span(5, 6, "B")]
    assert tags_from_spans(spans, 6, scheme) == tags.split()
    assert spans_from_tags(tags.split()) == spans


@given(
    st.lists(st.sampled_from(["O", "B-A", "I-A", "E-A", "S-A", "B-B", "I-B"])), st.sampled_from(list(SCHEMES))
)
def test_spans_survive_every_scheme(tags, scheme):
    spans = spans_from_tags(tags)
    assert [i for s in spans for i in range(s.start, s.end)] == [
        i for i, tag in enumerate(tags) if tag != "O"
    ]
    assert spans_from_tags(tags_from_spans(spans, len(tags), scheme)) == spans
