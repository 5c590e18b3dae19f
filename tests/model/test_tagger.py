import pickle
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xling.model import decoder, tagger
from xling.model.tagger import Tagger

PIECES = [
    "l'",
    "Ajuntament de ",
    "Girona",
    "Joan Puig ",
    " viu a ",
    ". ",
    "\n",
    "\r\n",
    "🎉",
    "PLOU A VIC",
    "é",
    '"',
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join)


def found(entities):
    return [(" ".join(entity.text.split()), entity.label) for entity in entities]


def test_entities_have_offsets_in_code_points(catalan_tagger):
    [entity] = catalan_tagger.tag("🎉 Hola\r\nAvui plou a Mataro\u0301.")
    assert (entity.start, entity.end, entity.text, entity.label) == (20, 27, "Mataro\u0301", "LOC")


def test_typographic_apostrophes_change_nothing(catalan_tagger):
    text = "L'alcalde d'Inca parla a l'Ajuntament d'Alcúdia."
    curly, straight = catalan_tagger.tag(text.replace("'", "’"), True), catalan_tagger.tag(text, True)
    assert [(e.start, e.label, e.confidence) for e in curly] == [
        (e.start, e.label, e.confidence) for e in straight
    ]
    assert curly[-1].text == "Ajuntament d’Alcúdia"


@pytest.mark.parametrize("width", range(35, 100, 7))
def test_wrapping_changes_no_entity(catalan_tagger, samples, width):
    text = " ".join((samples / "ca.txt").read_text(encoding="utf-8").split())
    assert found(catalan_tagger.tag(textwrap.fill(text, width))) == found(catalan_tagger.tag(text))


def test_a_name_cut_by_a_hyphen(catalan_tagger):
    text = "Els turistes que arriben cada estiu a la ciutat de Barce-\nlona fan cua per entrar als museus."
    assert [(e.text, e.label) for e in catalan_tagger.tag(text)] == [("Barce-\nlona", "LOC")]


def test_no_entity_spans_two_lines_of_a_list(catalan_tagger):
    names = ["Joan Puig", "Maria Serra", "Jordi Casals"]
    assert [entity.text for entity in catalan_tagger.tag("\n".join(names))] == names


@given(texts=st.lists(TEXTS, max_size=6))
def test_results_slice_back_and_ignore_batching_and_history(catalan_tagger, texts):
    together = list(catalan_tagger.tag_many(texts, confidence=True))
    assert together == [catalan_tagger.tag(text, confidence=True) for text in reversed(texts)][::-1]
    for text, entities in zip(texts, together, strict=True):
        assert all(
            text[e.start : e.end] == e.text == e.text.strip() and 0 <= e.confidence <= 1 for e in entities
        )


def test_a_full_table_and_small_batches_change_nothing(catalan_tagger, samples, monkeypatch):
    lines = (samples / "ca.txt").read_text(encoding="utf-8").splitlines()
    lines += [lines[0].upper(), " ".join(lines), lines[1].lower()]
    expected = catalan_tagger.tag_units(lines, confidence=True)
    monkeypatch.setattr(decoder, "_MAX_TYPES", 20)
    monkeypatch.setattr(decoder, "_BLOCK_TOKENS", 8)
    monkeypatch.setattr(tagger, "_BATCH_TOKENS", 50)
    assert Tagger(catalan_tagger.model).tag_units(lines, confidence=True) == expected


def test_a_tagger_can_be_pickled_and_shared_between_threads(small_model):
    texts = [f"El alcalde de Toledo visitó la fábrica{n} de Madrid." for n in range(300)]
    shared = Tagger(small_model)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(shared.tag, texts))
    assert any(results)
    assert results == list(pickle.loads(pickle.dumps(shared)).tag_many(texts))


def test_known_names_win_except_inside_longer_names(small_model):
    known = Tagger(small_model, names={"Soria": "CITY", "Burgos": "CITY", "tren más rápido": "THING"})
    text = "El Ayuntamiento de Burgos pide un tren más rápido y nieva en Soria."
    assert found(known.tag(text, True)) == [
        ("Ayuntamiento de Burgos", "ORG"),
        ("tren más rápido", "THING"),
        ("Soria", "CITY"),
    ]
