import pickle
import shutil

import pytest

import xling
from xling.files import BUNDLED
from xling.model.folder import load_model, save_model

spacy = pytest.importorskip("spacy")

TEXTS = [
    *(BUNDLED / "data/samples/ca.txt").read_text("utf-8").splitlines(),
    "🎉 El president del Banc del Sud va anar al Vendrell\r\n\r\ni a l'Hospitalet.",
    "",
]


def found(doc):
    return [(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]


@pytest.fixture(scope="module")
def expected():
    return [[(e.start, e.end, e.label) for e in entities] for entities in xling.load("ca").tag_many(TEXTS)]


def test_the_component_finds_what_xling_finds(expected):
    nlp = spacy.blank("ca")
    nlp.add_pipe("xling_ner")
    assert [token.text for token in nlp("del")] == ["d", "el"]
    assert any(expected)
    assert [found(nlp(text)) for text in TEXTS] == list(map(found, nlp.pipe(TEXTS, batch_size=3))) == expected


def test_a_saved_pipeline_carries_its_model(tmp_path, expected):
    save_model(load_model("ca"), tmp_path / "mine")
    nlp = spacy.blank("ca")
    nlp.add_pipe("xling_ner", config={"model": "mine"})
    nlp.to_disk("pipeline")
    packed = nlp.to_bytes()
    shutil.rmtree("mine")
    unpacked = spacy.util.load_model_from_config(nlp.config).from_bytes(packed)
    for copy in spacy.load("pipeline"), unpacked, pickle.loads(pickle.dumps(nlp)):
        assert list(map(found, copy.pipe(TEXTS))) == expected


def test_entities_of_earlier_components_are_kept(expected):
    nlp = spacy.blank("ca")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "CITY", "pattern": "Girona"}])
    nlp.add_pipe("xling_ner")
    assert found(nlp(TEXTS[0])) == [(16, 22, "CITY"), *expected[0][1:]]
