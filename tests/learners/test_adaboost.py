import json
from functools import partial
from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xling.corpus.load import load_sentences
from xling.corpus.sentence import Sentence, Span
from xling.dictionary.entries import Dictionary, Entry
from xling.evaluation.scores import score
from xling.features.encoding import encode
from xling.features.layout import Feature
from xling.files import BUNDLED
from xling.learners import boosting_loops
from xling.learners.adaboost import AdaBoostSettings, after_round
from xling.learners.training import TrainSettings, read_settings, train
from xling.model import decoder
from xling.model.folder import load_model, save_model
from xling.model.storage import head_from_arrays, head_to_arrays
from xling.model.tagger import Tagger
from xling.model.trees import explain_trees
from xling.representations.lexicon import Lexicon
from xling.transfer.translation import translate_model

SAMPLE = BUNDLED / "data" / "samples" / "es.conll"
SPANISH = load_sentences(SAMPLE)
WORDS = [Feature(template="word")]


def boosted(sentences, features=WORDS, scheme="BIO", dev=None, lexicons=None, **own):
    settings = TrainSettings(
        learner="adaboost", features=features, scheme=scheme, adaboost=AdaBoostSettings(**own)
    )
    return train(sentences, settings, dev=dev, lexicons=lexicons)


def one_word(word, is_name, **rest):
    return Sentence([word], [Span(0, 1, "X")] * is_name, **rest)


def noisy(seed, count=80):
    """Sentences whose labels follow the words only in part, so that trees grow deep."""
    random, sentences = np.random.default_rng(seed), []
    for length in random.integers(1, 9, count):
        tokens = random.choice(["de", "la", "Vic", "Reus", "Anna", "ONU", "va", "."], length).tolist()
        starts = [i for i in range(0, length, 2) if random.random() < 0.2 + 0.6 * tokens[i][0].isupper()]
        spans = [
            Span(i, min(i + int(random.integers(1, 3)), int(length)), "AB"[len(tokens[i]) % 2])
            for i in starts
        ]
        sentences.append(Sentence(tokens, spans))
    return sentences


def leaves_reached(model, sentence):
    """For each token and tag, `explain_trees` after the right tags, with features from the sparse matrix."""
    head = model.heads["cased"]
    matrix = encode([sentence], head.index, partial(model.describer, "cased")).matrix().toarray()
    return lambda token, left, tag: list(
        explain_trees(head.trees, head.index, head.tags, set(np.flatnonzero(matrix[token] > 0)), left, tag)
    )


def test_the_first_rounds_of_a_worked_example():
    """Eight words: `a` is a name 3 times of 3, `b` once of 3, and `c` never of 2. Smoothing is 1/8.

    Round 1. In eighths, with smoothing, testing `a` gives Z = sqrt(4*1) + sqrt(2*5) = 5.16; `c` gives
    sqrt(1*3) + sqrt(5*3) = 5.60; `b` gives sqrt(2*3) + sqrt(4*3) = 5.91. So the stump tests `a`, with the
    values ln(4/1)/2 and ln(2/5)/2.
    Round 2. The weights become 1/2 for each `a`, sqrt(5/2) for the name `b`, and sqrt(2/5) for the rest.
    `c` now gives the least Z.
    """
    data = [one_word("a", 1)] * 3 + [one_word("b", 1)] + [one_word("b", 0)] * 2 + [one_word("c", 0)] * 2
    model = boosted(data, rounds=2, smoothing=1 / 8)
    names, others = 3 / 2 + sqrt(5 / 2), 2 * sqrt(2 / 5)
    smoothing = (names + 2 * others) / 8
    expected = {
        "a": [log(4 / 1) / 2, log((names + smoothing) / (others + smoothing)) / 2],
        "c": [log(2 / 5) / 2, log(smoothing / (others + smoothing)) / 2],
    }
    for word, values in expected.items():
        first, second = leaves_reached(model, Sentence([word]))(0, [], 1)
        assert [first[1], second[1]] == pytest.approx(values, abs=1e-6)
        assert first[0] == [([("word", 0, "a")], word == "a")]
        assert second[0] == [([("word", 0, "c")], word == "c")]


@pytest.mark.parametrize("depth", [1, 3])
def test_every_round_matches_a_plain_implementation(depth):
    data, smoothing = noisy(depth), 0.01
    model = boosted(
        data, [Feature(template="word", at=(-1, 0, 1))], rounds=5, depth=depth, smoothing=smoothing
    )
    tags, rows, labels, found = model.heads["cased"].tags, [], [], []
    for sentence in data:
        gold, reached = tags.encode([sentence]).tolist(), leaves_reached(model, sentence)
        words, left = [None, *sentence.tokens, None], [None, None, *gold]
        for i, tag in enumerate(gold):
            rows.append({*enumerate(words[i : i + 3]), *enumerate(left[i : i + 2], 3)})
            labels.append(tag == 1)
            found.append([value for _, value in reached(i, gold[:i], 1)])
    columns = [np.array([test in row for row in rows]) for test in sorted(set().union(*rows), key=str)]
    labels, weights = np.array(labels), np.full(len(rows), 1 / len(rows))

    def sums(members):
        return weights[members & labels].sum() + smoothing, weights[members & ~labels].sum() + smoothing

    def values(members, levels):
        def loss(column):
            return sqrt(np.prod(sums(members & column))) + sqrt(np.prod(sums(members & ~column)))

        best = min(columns, key=loss)
        if levels and loss(best) < loss(members) - 1e-6:
            return values(members & best, levels - 1) + values(members & ~best, levels - 1)
        return members * log(np.divide(*sums(members))) / 2

    for own in np.array(found).T:
        expected = values(np.ones(len(rows), bool), depth)
        assert own == pytest.approx(expected, abs=1e-4)
        weights *= np.exp(np.where(labels, -expected, expected))
        weights /= weights.sum()


@pytest.mark.parametrize(("depth", "scheme"), [(1, "BIO"), (4, "BIO"), (6, "BIOES")])
def test_the_decoder_takes_the_best_legal_tag_by_the_leaves_reached(depth, scheme, monkeypatch):
    features = [
        Feature(template=["word", "shape"], at=(-1, 0, 1, "first")),
        Feature(together=["shape@0 word@1"]),
        Feature(template="tag", at=(-3, -1)),
        Feature(lexicon="vectors", at=(0, 1)),
    ]
    vectors = np.array([[90, -20], [-60, 70], [30, 0], [-5, -99]], np.int8)
    lexicons = {"vectors": Lexicon.from_vectors(["Vic", "Anna", "de", "va"], vectors)}
    model = boosted(noisy(0), features, scheme, None, lexicons, rounds=12, depth=depth, sample=150)
    tags, text = model.heads["cased"].tags, [*noisy(1, 70), Sentence([]), Sentence(["Olot"])]
    monkeypatch.setattr(decoder, "_MAX_TYPES", 6)
    tagger = Tagger(model)
    predicted = tagger.predict(text)
    assert predicted == [tagger.predict([sentence])[0] for sentence in text] and any(predicted)
    for sentence, spans in zip(text, predicted, strict=True):
        given_tags = tags.encode([Sentence(sentence.tokens, spans)]).tolist()
        reached = sentence.tokens and leaves_reached(model, sentence)
        for i, tag in enumerate(given_tags):
            legal = tags.legal[given_tags[i - 1]] if i else tags.can_start
            legal = legal & tags.can_end if i == len(given_tags) - 1 else legal
            scores = {t: sum(w for _, w in reached(i, given_tags[:i], t)) for t in np.flatnonzero(legal)}
            assert scores[tag] > max(scores.values()) - 1e-4


@given(st.lists(st.floats(0, 1, width=32), min_size=1, max_size=60), st.floats(0.01, 1), st.floats(0, 0.999))
def test_a_sample_holds_every_heavy_example_and_keeps_the_total_weight(weights, threshold, offset):
    weights = np.array(weights, np.float32)
    chosen, factors = boosting_loops.draw(weights, threshold, offset)
    assert set(np.flatnonzero(weights.astype(float) >= threshold)) <= set(chosen)
    assert abs(weights[chosen] @ factors - weights.sum()) <= threshold + 1e-4


def test_an_earlier_round_is_what_a_shorter_fit_gives():
    short, long = (boosted(noisy(0), rounds=rounds, depth=3, sample=100).heads["cased"] for rounds in (7, 30))
    for name, array in head_to_arrays(after_round(long, 7)).items():
        assert np.array_equal(array, head_to_arrays(short)[name]), name


def test_dev_data_chooses_the_round():
    data = [one_word("a", 1)] * 9 + [one_word("b", 1)] * 3 + [one_word("b", 0)] * 2 + [one_word("c", 0)] * 5
    model = boosted(data, dev=[one_word("a", 1), one_word("b", 0)], rounds=20, check_every=1)
    assert model.heads["cased"].trees.rounds.max() < 20
    assert Tagger(model).predict([Sentence(["b"])]) == [[]]
    assert Tagger(boosted(data, rounds=20)).predict([Sentence(["b"])]) == [[Span(0, 1, "X")]]


@pytest.mark.parametrize(
    "light", [{"weight": 0.1}, {"open_tokens": frozenset([0])}, {"marked_labels": frozenset()}]
)
def test_light_and_open_labels_give_way(light):
    data = [one_word("a", 1), one_word("b", 0), *[one_word("a", 0, **light)] * 3]
    assert Tagger(boosted(data, rounds=5)).predict([Sentence(["a"])]) == [[Span(0, 1, "X")]]


def test_confidence_is_higher_where_the_labels_agree():
    data = [one_word("a", 1)] * 9 + [one_word("b", 1)] * 5 + [one_word("b", 0)] * 4 + [one_word("c", 0)] * 9
    (sure,), (unsure,) = Tagger(boosted(data, rounds=20)).predict([Sentence(["a"]), Sentence(["b"])], True)
    assert 0.3 < unsure.confidence < 0.6 < sure.confidence <= 1


def test_translation_rewrites_the_tests_inside_trees():
    """A name follows exactly one of the two cues, which no sum of stumps can learn."""
    rows = [("señor", "viejo", 0), ("señor", "x", 1), ("x", "viejo", 1), ("x", "x", 0), ("x", "x", 0)]
    data = [Sentence([a, b, "Puig"], [Span(2, 3, "X")] * name) for a, b, name in rows]
    model = boosted(data, [Feature(template="word", at=(-2, -1, 0))], rounds=20, depth=3)
    pairs = Dictionary([Entry("señor", "senyor"), Entry("viejo", "vell")])
    save_model(translate_model(model, pairs, "ca"), "ca-model")
    texts = ["senyor vell Puig", "senyor x Puig", "x vell Puig", "x x Puig"]
    assert [len(found) for found in Tagger(load_model("ca-model")).tag_many(texts)] == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("name", "at", "value"),
    [
        *[("tests", 0, 0), ("tests", 1, 10**6), ("tests", 1, -2), ("parents", 1, 1), ("parents", 0, 5)],
        *[("tags", 1, 2), ("tags", slice(None), 99), ("offsets", 0, 0), ("offsets", 0, -99)],
        *[("values", 0, np.nan), ("rounds", 1, 3), ("tests", slice(1, None), 0)],
    ],
)
def test_damaged_trees_are_refused(name, at, value):
    head = boosted(noisy(0), rounds=9, depth=3).heads["cased"]
    arrays = head_to_arrays(head)
    head_from_arrays(arrays, head.index.layout, head.tags)
    arrays[f"tree_{name}"][at] = value
    with pytest.raises(ValueError):
        head_from_arrays(arrays, head.index.layout, head.tags)


@pytest.mark.parametrize(("config", "measure"), [("default", "typed"), ("carreras-features", "untyped")])
def test_the_commands_train_and_run_it(run, config, measure):
    options = "--learner", "adaboost", "--config", config, "--set", "adaboost.rounds=60"
    for _ in range(2):  # the same model again, so no --force
        run("train", SAMPLE, *options, "--set", "caseless=true", "-o", "m")
    assert json.loads(run("evaluate", SAMPLE, "--model", "m", "--json").stdout)[measure]["f1"] > 95
    text = " ".join(SPANISH[0].tokens)
    for written in (text, text.lower()):
        entities = json.loads(run("tag", "--model", "m", "--confidence", stdin=written).stdout)["entities"]
        assert len(entities) == len(SPANISH[0].spans) and all(0 < e["confidence"] <= 1 for e in entities)


def test_a_short_fit_learns_conll_2002(corpora):
    settings = read_settings("carreras-features", ["adaboost.rounds=100"])
    model = train(load_sentences("conll2002-es/train[:3000]"), settings)
    dev = load_sentences("conll2002-es/testa")
    assert score([s.spans for s in dev], Tagger(model).predict(dev)).untyped.f1 > 87
