"""Explanations as tables."""

from collections.abc import Mapping, Sequence

from xling.model.explanation import Explanation
from xling.reports.terminal import printable, results, table


def print_explanations(explanations: Sequence[Explanation], top: int) -> None:
    """A table for each entity, whose rows add up to its score."""
    for one in explanations:
        title = f"{' '.join(one.text.split())}: {one.label} ({one.confidence:.2f}), rather than {one.rival}"
        shown = table(
            printable(title), ["Token", "Feature", "Read as"], [printable(one.label), printable(one.rival)]
        )
        for row in one.evidence[:top]:
            readings = "\n".join(f"{r.word} ← {r.source} ({r.line})" for r in row.readings)
            texts = map(printable, (row.token, row.feature, readings))
            shown.add_row(*texts, f"{row.weight:+.2f}", f"{row.rival_weight:+.2f}")
        if rest := one.evidence[top:]:
            sums = sum(row.weight for row in rest), sum(row.rival_weight for row in rest)
            shown.add_row("", f"{len(rest)} more", "", *(f"{total:+.2f}" for total in sums), style="dim")
        shown.add_row("", "Score", "", f"{one.score:+.2f}", f"{one.rival_score:+.2f}", style="bold")
        results.print(shown)
    if not explanations:
        results.print("The model finds no name in this text.")


def print_heaviest(heaviest: Mapping[str, Sequence[tuple[str, float]]]) -> None:
    """A table for each label."""
    for label, features in heaviest.items():
        shown = table(printable(label), ["Feature"], ["Lead over other labels"])
        for name, margin in features:
            shown.add_row(printable(name), f"{margin:+.2f}")
        results.print(shown)
