import json
from pathlib import Path

import pytest

from xling.corpus.sentence import Sentence, Span
from xling.dictionary.entries import Dictionary, Entry
from xling.features.layout import Feature, Layout
from xling.learners.training import TrainSettings, read_settings
from xling.model.folder import load_model
from xling.model.tagger import Tagger
from xling.transfer.cross_linguistic import paired_languages, train_cross_linguistic
from xling.transfer.no_lex import without_words

QUICK = "--set", "adaboost.rounds=20"


def conll(*cues):
    """Sentences in which only the word before a name tells its type."""
    names = ["Puig", "Roca", "Serra", "Vila"]
    return "".join(
        f"{small} O\n{cue} O\n{name} B-{label}\n. O\n\n" for small, cue, label in cues for name in names
    )


@pytest.fixture(autouse=True)
def files(isolated):
    Path("es.conll").write_text(
        conll(("y", "señora", "PER"), ("y", "ciudad", "LOC"), ("y", "hoy", "ORG")), "utf-8"
    )
    Path("ca.conll").write_text(conll(("amb", "muntanya", "LOC"), ("amb", "avi", "PER")), "utf-8")
    Path("ca.tsv").write_text("# languages: es ca\nseñora\tsenyora\nciudad\tciutat\ny\ti\n", "utf-8")
    Path("gl.tsv").write_text("# languages: es gl\nseñora\tdona\nciudad\tcidade\ny\te\n", "utf-8")
    Path("bare.tsv").write_text("señora\tsenyora\nciudad\tciutat\ny\ti\n", "utf-8")


@pytest.fixture
def labels(run):
    def tagged(*lines, lang=()):
        output = run("tag", "--model", "m", *lang, stdin="\n".join(lines)).stdout
        return [entity["label"] for line in output.splitlines() for entity in json.loads(line)["entities"]]

    return tagged


@pytest.mark.parametrize("learner", ["crf", "crfsuite", "adaboost"])
def test_one_model_tags_every_language_of_its_dictionaries(run, labels, learner):
    run("train", "es.conll", "-d", "ca.tsv", "-d", "gl.tsv", "--learner", learner, *QUICK, "-o", "m")
    assert labels("i senyora Roca .", "i ciutat Roca .") == ["PER", "LOC"]
    assert labels("e dona Roca .", "e cidade Roca .", lang=("--lang", "gl")) == ["PER", "LOC"]
    assert labels("y señora Roca .", "y ciudad Roca .", lang=("--lang", "es")) == ["PER", "LOC"]


@pytest.mark.parametrize("data", [("es:es.conll", "ca:ca.conll"), ("ca.conll", "es.conll")])
def test_mixed_training_also_learns_words_that_the_dictionary_lacks(run, labels, data):
    run("train", *data, "-d", "bare.tsv", "-o", "m")
    assert (load_model("m").source, load_model("m").language) == ("es", "ca")
    assert (
        labels("i senyora Vila .", "i ciutat Vila .", "amb avi Vila .", "amb muntanya Vila .")
        == ["PER", "LOC"] * 2
    )


@pytest.mark.parametrize(
    ("options", "language"),
    [("-d gl.tsv -d ca.tsv", "gl"), ("-d gl.tsv -d bare.tsv --lang CA", "ca"), ("-d ca.tsv --lang es", "es")],
)
def test_the_default_language(run, options, language):
    run("train", "es.conll", *options.split(), "-o", "m")
    assert load_model("m").language == language


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("es.conll ca.conll -d gl.tsv", "No dictionary leads from es to ca"),
        ("es.conll -d ca.tsv --lang oc", "No dictionary leads from es to oc"),
        ("es.conll ca.conll -d bare.tsv --lang gl", "does not say which language"),
        ("pt:es.conll -d ca.tsv", "is es-ca, and the labelled data is in pt"),
        ("es.conll -d ca.tsv --no-lex", "Choose one"),
        ("other.conll -d ca.tsv", "Name it with a prefix"),
    ],
)
def test_languages_that_do_not_fit_are_refused(run, arguments, message):
    Path("other.conll").write_text(conll(("und", "Frau", "PER")), "utf-8")
    assert message in run("train", *arguments.split(), "-o", "m", ok=False).stderr
    assert not Path("m").exists()


def test_source_words_with_the_same_translations_are_one_feature():
    pairs = [("solo", "només"), ("sólo", "només"), ("el", "el"), ("lo", "el"), ("lo", "ho")]
    ca, counts = Dictionary([Entry(*pair) for pair in pairs]), {"sólo": 9, "solo": 2, "el": 9, "lo": 5}
    es, target = paired_languages("es", {"ca": ca}, counts).values()
    assert [*es.read(["solo", "Solo"]), *target.read(["només"]), *es.read(["lo"])] == [
        "sólo",
        "Sólo",
        "sólo",
        "lo",
    ]
    gl = Dictionary([Entry("solo", "soio"), Entry("sólo", "só")])
    assert paired_languages("es", {"ca": ca, "gl": gl}, counts)["es"].read(["solo"]) == ["solo"]


def test_target_sentences_teach_the_source_language_through_their_pair():
    data = [
        Sentence([cue, "Puig"], [Span(1, 2, label)], language="ca")
        for cue, label in [("riu", "LOC"), ("avi", "PER")]
    ]
    dictionary = Dictionary([Entry("río", "riu"), Entry("abuelo", "avi")])
    settings = TrainSettings(features=[Feature(template="word", at=(-1, 0))])
    model = train_cross_linguistic([*data * 5, Sentence(["hoy"])], settings, "es", {"ca": dictionary})
    assert [found[0].label for found in Tagger(model, "es").tag_many(["río Puig", "abuelo Puig"])] == [
        "LOC",
        "PER",
    ]


@pytest.mark.parametrize("config", ["default", "full", "carreras-features"])
def test_no_lex_keeps_no_feature_that_spells_a_word(config):
    settings = without_words(read_settings(config))
    kinds = {kind.template for kind in Layout(settings.features, settings.lexicons).kinds}
    assert "word_type" in kinds and not kinds & {None, "word", "lower", "prefix", "suffix", "outline"}


def test_a_no_lex_model_is_blind_to_which_words_it_reads(run):
    run("train", "es.conll", "--no-lex", "--lang", "ca", "-o", "m")
    tagger = Tagger(load_model("m"))
    first, second = (tagger.tag(text, confidence=True) for text in ("y señora Roca .", "y ciudad Roca ."))
    assert first == second and first[0].text == "Roca" and tagger.language == "ca"
