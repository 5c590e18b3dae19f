import json
from pathlib import Path

import pytest

import xling
from xling.corpus.sentence import Span
from xling.dictionary.reading import read_dictionary
from xling.model.folder import save_model
from xling.text.rules import load_rules
from xling.transfer import teacher as teacher_module
from xling.transfer.teacher import Teacher, TeacherSettings
from xling.transfer.teacher_labels import Labels, labelled, sentence_checksum
from xling.transfer.word_by_word import word_by_word

LABELS = ["LOC", "MISC", "ORG", "PER"]


@pytest.fixture(scope="module")
def encoder(spanish, tmp_path_factory):
    """A tiny untrained encoder whose vocabulary is the sample's words."""
    pytest.importorskip("torch")
    transformers, tokenizers = pytest.importorskip("transformers"), pytest.importorskip("tokenizers")
    special = {"pad_token": "<pad>", "unk_token": "<unk>", "cls_token": "<s>", "sep_token": "</s>"}
    words = dict.fromkeys([*special.values(), *(word for sentence in spanish for word in sentence.tokens)])
    pieces = tokenizers.Tokenizer(tokenizers.models.WordLevel({w: i for i, w in enumerate(words)}, "<unk>"))
    folder = tmp_path_factory.mktemp("encoder")
    transformers.PreTrainedTokenizerFast(tokenizer_object=pieces, **special).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_dropout_prob=0,
        attention_probs_dropout_prob=0,
        initializer_range=0.2,
        **sizes,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)


def test_the_teacher_learns_and_resumes(encoder, spanish, tmp_path, monkeypatch):
    settings = TeacherSettings(encoder=encoder, epochs=100, learning_rate=0.005)
    sentences = [sentence.tokens for sentence in spanish]
    whole = Teacher(settings, LABELS, tmp_path / "whole")
    whole.fit(spanish)
    labels = whole.label(sentences)
    assert sum(row.on(s.tokens, 0).spans == s.spans for row, s in zip(labels, spanish, strict=True)) >= 12

    def interrupt(stage, done, total):
        if done == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(teacher_module, "_SECONDS_BETWEEN_CHECKPOINTS", -1)
    broken, steps = Teacher(settings, LABELS, tmp_path / "broken"), []
    with pytest.raises(KeyboardInterrupt):
        broken.fit(spanish, interrupt)
    monkeypatch.undo()
    broken.fit(spanish, lambda stage, done, total: steps.append(done))
    assert steps[0] == 5
    assert broken.label(sentences) == labels
    assert len(whole.label([["Madrid"] * 900])) == 1


def test_bootstrap_with_a_teacher_then_from_its_labels(encoder, run, samples, small_model):
    save_model(small_model, "start")
    command = "bootstrap", samples / "ca.txt", "--model", "start", "--labelled", samples / "es.conll"
    run(*command, "--teacher", encoder, "--epochs", 30, "-o", "taught")
    run(*command, "--teacher", encoder, "--epochs", 30, "-o", "taught")
    assert "model-labelled" in Path("taught/README.md").read_text(encoding="utf-8")
    assert (
        "from 5 sentences"
        in run(*command, "--labels", "taught/teacher-labels.jsonl.xz", "-o", "again").stderr
    )


def test_another_taggers_output_teaches(run, small_model):
    save_model(small_model, "start")
    texts = [
        f"Los barcos cruzan el Zorvo cada {day}."
        for day in ["uno", "dos", "tres", "lunes", "martes", "mes", "año", "día"]
    ]
    entities = [{"start": 21, "end": 26, "text": "Zorvo", "label": "LOC"}]
    Path("other.jsonl").write_text("\n".join(json.dumps({"text": t, "entities": entities}) for t in texts))
    assert [e.label for e in xling.load("start").tag(texts[0])] != ["LOC"]
    run("bootstrap", "--labels", "other.jsonl", "--model", "start", "-o", "taught")
    assert [e.label for e in xling.load("taught").tag(texts[0])] == ["LOC"]


def test_labels_find_their_sentence_and_leave_doubtful_names_open():
    tokens = ["Viu", "a", "Sant", "Pol", "i", "a", "Vic"]
    row = Labels(sentence_checksum(tokens), ((2, 4, "LOC"), (6, 7, "LOC")), ((3, 40), (6, 90)))
    [sentence] = labelled([["Viu"], tokens, tokens], {row.checksum: row}, sure=0.6)
    assert sentence.spans == [Span(2, 4, "LOC"), Span(6, 7, "LOC")]
    assert sentence.open_tokens == {2, 3}
    assert not list(labelled([tokens], {row.checksum: Labels(row.checksum, ((5, 99, "LOC"),))}, 0.6))


def test_word_by_word_keeps_labels_and_people(spanish):
    [sentence] = word_by_word(spanish[11:12], read_dictionary(), "ca", load_rules("ca"))
    assert sentence.tokens[:7] == ["L'", "alcalde", "de", "Toledo", ",", "Luis", "Arroyo"]
    assert sentence.spans == spanish[11].spans
