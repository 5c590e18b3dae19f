"""Induction on two unrelated samples of an invented grammar, whose true dictionary is known."""

import random
from pathlib import Path

import pytest

from xling.corpus.sentence import Sentence
from xling.dictionary.entries import Dictionary, Entry
from xling.dictionary.induced import induce_dictionary
from xling.dictionary.reading import read_dictionary

_random = random.Random(0)
STEMS = sorted(
    {"".join(_random.choice("bcdfglmprstv") + _random.choice("aeiou") for _ in range(3)) for _ in range(240)}
)
_random.shuffle(STEMS)
COGNATES = {s + "ción": s + "ció" for s in STEMS[:40]} | {s + "dad": s + "tat" for s in STEMS[40:80]}
UNRELATED = {"con": "amb", "hoy": "avui", "perro": "gos"}
TRUTH = UNRELATED | COGNATES | {stem: stem for stem in STEMS[80:]}
FOLLOWERS = {word: _random.sample(list(TRUTH), 6) + _random.sample(list(UNRELATED), 1) for word in TRUTH}


def source_text(seed, sentences=2500):
    choose = random.Random(seed).choice
    for _ in range(sentences):
        words = [choose(list(TRUTH))]
        for _ in range(9):
            words.append(choose(FOLLOWERS[words[-1]]))
        yield [*words, "."]


def translated(sentences, truth=TRUTH):
    return [[truth.get(word, word) for word in sentence] for sentence in sentences]


def induce(target, **options):
    return induce_dictionary([*map(Sentence, source_text(1))], target, ("es", "xx"), **options)


def test_finds_cognates_by_spelling_and_other_words_by_context():
    dictionary = induce(translated(source_text(2)))
    assert sum(dictionary.translate(word) == truth for word, truth in TRUTH.items()) >= 0.97 * len(TRUTH)
    assert {word: dictionary.translate(word) for word in UNRELATED} == UNRELATED
    assert all(0 < entry.confidence <= 1 for entry in dictionary.entries)
    assert dictionary.entries[0].source in UNRELATED  # the commonest words


def test_a_word_list_overrides_and_keeps_the_order_of_frequency():
    word_list = Dictionary([Entry("gato", "moix"), Entry("perro", "ca")], "mine.csv")
    dictionary = induce(translated(source_text(2)), word_list=word_list)
    assert dictionary.main["perro"] == Entry("perro", "ca", confidence=1.0)
    assert "perro" in list(dictionary.main)[:3] and list(dictionary.main)[-1] == "gato"


def test_parallel_text_pairs_words_that_nothing_else_can():
    rare = {"queso": "formatge", "ventana": "finestra", "mesa": "taula"}
    source = [[*rare][n % 3 :][:1] + sentence for n, sentence in enumerate(source_text(3, 45))]
    parallel = list(zip(source, translated(source, TRUTH | rare), strict=True))
    sentences = [*map(Sentence, [*source_text(1), *source])]
    dictionary = induce_dictionary(sentences, translated(source_text(2)), ("es", "xx"), parallel=parallel)
    assert {word: dictionary.translate(word) for word in rare} == rare


def write(name, sentences):
    Path(name).write_text("".join(" ".join(words) + "\n\n" for words in sentences), encoding="utf-8")


def test_command_needs_only_raw_text_and_can_be_run_twice(run):
    write("es.txt", source_text(1))
    write("xx.txt", translated(source_text(2)))
    for _ in range(2):
        result = run("dictionary", "induce", "xx.txt", "--to", "xx", "--source-text", "es.txt", "-o", "d.tsv")
    assert "lower-case tokens of the text" in result.stderr
    assert read_dictionary("d.tsv").translate("con") == "amb"


@pytest.mark.parametrize(
    ("target", "message"),
    [
        (lambda: source_text(2), "in the source language"),
        (lambda: translated(source_text(2, 50)), "Too little text"),
        (
            lambda: translated(source_text(2), {word: "ж" + word[::-1] for word in TRUTH}),
            "share almost no words",
        ),
    ],
)
def test_text_that_cannot_teach_is_refused(run, target, message):
    write("es.txt", source_text(1))
    write("xx.txt", target())
    result = run(
        "dictionary", "induce", "xx.txt", "--to", "xx", "--source-text", "es.txt", "-o", "d.tsv", ok=False
    )
    assert message in result.output and not Path("d.tsv").exists()
