import json
import re

import numpy as np
import pytest

from xling.corpus.schemes import spans_from_tags
from xling.evaluation.errors import confusion, error_kinds
from xling.evaluation.significance import confidence_interval, count_matrix, paired_test


def scored(run, gold, predicted):
    rows = "".join(f"w {a} {b}\n" for a, b in zip(gold.split(), predicted.split(), strict=True))
    return json.loads(run("score", "--json", stdin=rows).stdout)


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        ("O B-PER I-PER", "O I-PER I-PER", [100, 100, 100, 1, 1, 1]),
        ("B-ORG E-ORG B-ORG E-ORG", "B-ORG I-ORG I-ORG E-ORG", [0, 0, 0, 2, 1, 0]),
        ("O", "B-X", [0, 0, 0, 0, 1, 0]),
        ("B-X", "O", [0, 0, 0, 1, 0, 0]),
        ("O", "O", [0] * 6),
    ],
)
def test_counts(run, gold, predicted, expected):
    keys = ["precision", "recall", "f1", "gold", "found", "correct"]
    assert scored(run, gold, predicted)["typed"] == dict(zip(keys, expected, strict=True))


def test_untyped_needs_only_boundaries(run):
    scores = scored(run, "B-A B-B", "B-A B-A")
    assert list(scores) == ["typed", "untyped", "by_label", "signature"]
    assert (scores["typed"]["f1"], scores["untyped"]["f1"], scores["by_label"]["A"]["precision"]) == (
        50,
        100,
        50,
    )


def test_the_signature_follows_the_gold_entities_and_not_their_scheme(run):
    signatures = [scored(run, gold, "O")["signature"] for gold in ["B-A", "S-A", "B-B"]]
    assert signatures[0] == signatures[1] != signatures[2]


def test_a_file_with_one_tag_column_is_refused(run):
    assert "last two columns" in run("score", stdin="Vic B-LOC\n", ok=False).stderr


@pytest.mark.parametrize(("name", "f1"), [("conlleval-sample", "74.35"), ("roberta-ca", "89.29")])
def test_equals_conlleval(run, corpora, name, f1):
    folder = corpora / "labelled/scorer-fixtures"
    scores = json.loads(run("score", folder / f"{name}.txt", "--json").stdout)
    report = (folder / f"{name}.conlleval.out").read_text()
    expected = re.findall(r"precision: +([\d.]+)%; recall: +([\d.]+)%; FB1: +([\d.]+)", report)
    ours = [scores["typed"], *scores["by_label"].values()]
    assert [tuple(f"{s[key]:.2f}" for key in ("precision", "recall", "f1")) for s in ours] == expected
    assert f1 in run("score", folder / f"{name}.txt").stdout


def test_kinds_of_error():
    gold = [spans_from_tags(["B-A", "B-A", "B-A", "I-A", "B-A", "I-A", "B-A", "O"])]
    predicted = [spans_from_tags(["B-A", "B-B", "B-A", "O", "B-B", "O", "O", "B-B"])]
    assert list(error_kinds(gold, predicted).values()) == [1] * 6
    assert confusion(gold, predicted) == {
        ("A", "A"): 1,
        ("A", "B"): 1,
        ("A", "O"): 3,
        ("O", "A"): 1,
        ("O", "B"): 2,
    }
    assert count_matrix(gold, predicted).tolist() == [[5, 5, 1]]
    assert count_matrix(gold, predicted, typed=False).tolist() == [[5, 5, 2]]


def one_entity_each(right):
    return np.column_stack([np.ones_like(right), np.ones_like(right), right])


def test_the_interval_is_the_binomial_one_when_f1_is_a_proportion():
    margin = 196 * (0.8 * 0.2 / 1000) ** 0.5
    counts = one_entity_each(np.repeat([1, 0], [800, 200]))
    assert confidence_interval(counts) == pytest.approx((80 - margin, 80 + margin), abs=0.2)
    assert confidence_interval(counts[:0]) == (0, 0)


def test_the_paired_test_agrees_with_mcnemars():
    sizes = [700, 40, 60, 200]  # z = (60 - 40) / 10 = 2, so p = 0.046
    baseline, system = (one_entity_each(np.repeat(right, sizes)) for right in ([1, 1, 0, 0], [1, 0, 1, 0]))
    difference = paired_test(baseline, system, resamples=20_000)
    assert difference.f1 == pytest.approx(2)
    assert difference.p_value == pytest.approx(0.046, abs=0.01)
    assert paired_test(system, system) == (0, 0, 0, 1)
