import json

import pytest
from msgspec.structs import replace

import xling
from xling.corpus.load import load_sentences
from xling.corpus.sentence import fingerprint
from xling.evaluation.scores import score
from xling.files import BUNDLED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FORTA NEVADA A PUIGCERDÀ", [("PUIGCERDÀ", "LOC")]),
        ("ahir vaig veure en jordi a girona", [("jordi", "PER"), ("girona", "LOC")]),
        (
            "El presidente del Gobierno dijo ayer que viajará a Sevilla.",
            [("Gobierno", "ORG"), ("Sevilla", "LOC")],
        ),
        ("Marta Vilalta &#9733; Jordi Casals", [("Marta Vilalta", "PER"), ("Jordi Casals", "PER")]),
        ("Gràcies, Marta Vilalta 🎉 👉 Ens veiem a Reus ❤️", [("Marta Vilalta", "PER"), ("Reus", "LOC")]),
        ("", []),
    ],
)
def test_text_as_it_comes(catalan_tagger, text, expected):
    assert [(entity.text, entity.label) for entity in catalan_tagger.tag(text)] == expected


@pytest.mark.parametrize("between", [" | ", " > ", "\t", "¹ ", " https://t.co/xyz ", " ✅ "])
def test_a_name_does_not_run_across_a_separator(catalan_tagger, between):
    found = catalan_tagger.tag(f"Joan Puig{between}Anna Serra")
    assert [entity.text for entity in found] == ["Joan Puig", "Anna Serra"]


def test_the_models_stay_small():
    assert sum(path.stat().st_size for path in BUNDLED.glob("data/**/*") if path.is_file()) < 85_000_000


@pytest.mark.parametrize(
    ("recase", "typed", "untyped"), [(str, 81, 90.5), (str.upper, 66, 70), (str.lower, 66, 70)]
)
def test_accuracy_on_catalan_dev(corpora, catalan_tagger, recase, typed, untyped):
    dev = [replace(s, tokens=list(map(recase, s.tokens))) for s in load_sentences("ancora-ca/dev")]
    scores = score([sentence.spans for sentence in dev], catalan_tagger.predict(dev))
    assert scores.typed.f1 >= typed
    assert scores.untyped.f1 >= untyped


@pytest.mark.parametrize(
    ("model", "data", "floor"),
    [
        ("ca", "genres-ca/dev", 80),
        ("es", "europarl-ner/test", 62),
        ("gl", "sli-nerc-gl/train", 72),
        ("ast", "sample-ast/dev", 65),
        ("an", "sample-an/dev", 65),
        ("oc", "sample-oc/dev", 65),
    ],
)
def test_accuracy_beyond_newswire(corpora, model, data, floor):
    assert xling.evaluate(xling.load(model), data).typed.f1 >= floor


@pytest.mark.parametrize(
    ("text", "name", "label"),
    [
        ("Ante mí comparece Dña. Elena Robles Gil.", "Elena Robles Gil", "PER"),
        ("Hola Marta, com estàs?", "Marta", "PER"),
        ("MADRID.- El ministro llegó ayer.", "MADRID", "LOC"),
        ("Ha parlat Artur Roca i Gavaldà.", "Artur Roca i Gavaldà", "PER"),
        ("PUIG FERRER, Marta", "PUIG FERRER, Marta", "PER"),
        ("Contracte amb Fustes Rocallisa, SA.", "Fustes Rocallisa, SA", "ORG"),
    ],
)
def test_names_of_offices_and_letters(catalan_tagger, text, name, label):
    assert [(entity.text, entity.label) for entity in catalan_tagger.tag(text)] == [(name, label)]


def test_accuracy_of_translation_alone(corpora, run):
    run("translate-model")
    scores = json.loads(run("evaluate", "ancora-ca/dev", "--model", "xling-ca", "--json").stdout)
    assert scores["typed"]["f1"] >= 78.5


def test_no_catalan_dev_or_test_sentence_was_learned(corpora, catalan_tagger):
    held_out = load_sentences("ancora-ca/dev") + load_sentences("ancora-ca-ner/test")
    matches = {fingerprint(sentence.tokens) for sentence in held_out if len(sentence.tokens) > 3} & set(
        catalan_tagger.model.seen.tolist()
    )
    assert len(matches) <= 1  # one Spanish sentence has the 32-bit checksum of a Catalan one


def test_a_config_builds_a_model(run, samples, tmp_path):
    run("tag", samples / "ca.txt", "-o", "opinion.jsonl")
    config = {
        "data": [str(samples / "es.conll")],
        "training": "default",
        "language": "ca",
        "labels": "opinion.jsonl",
    }
    (tmp_path / "mine.yaml").write_text(json.dumps(config))
    run("build", "mine.yaml", "--set", "training.crf.l2=0.1", "-o", "mine")
    card = (tmp_path / "mine" / "README.md").read_text(encoding="utf-8")
    assert "Taught with 5 sentences" in card
    assert "l2: 0.1" in card
