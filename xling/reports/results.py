"""The results of an experiment or a comparison, for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.table import Table

from xling.evaluation.errors import ERROR_KINDS, NO_ENTITY
from xling.experiments.results import Report, Result
from xling.reports.curves import print_curves
from xling.reports.terminal import printable, results, table

_SHOWN_PROTOTYPES = 6
_SHORT_HEADER = 8
_DASH = "–"


def columns(rows: Sequence[Result]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The text columns and the number columns of the main table, without those that say nothing."""
    languages = {row.test: row.lang for row in rows}
    by_language = len(set(languages.values()) - {None}) == len(languages)
    about: dict[str, list[str | None]] = {
        "Learner": [row.learner for row in rows],
        "Dictionary": [row.dictionary for row in rows],
        "Selection": [row.selection for row in rows],
        "Test": [row.lang if by_language else row.test for row in rows],
        "Measure": [row.measure for row in rows],
    }
    text = {"Row": [row.name for row in rows]}
    text |= {name: [cell or _DASH for cell in cells] for name, cells in about.items() if len(set(cells)) > 1}
    numbers = {
        "P": [f"{row.score.precision:.2f}" for row in rows],
        "R": [f"{row.score.recall:.2f}" for row in rows],
        "F1": [f"{row.score.f1:.2f}" for row in rows],
        "95% CI": ["{:.1f}–{:.1f}".format(*row.interval) for row in rows],
        "Untyped": [
            f"{row.untyped.f1:.2f}" if row.table and row.measure == "typed" else _DASH for row in rows
        ],
        "Paper": [_DASH if row.paper is None else f"{row.paper:.2f}" for row in rows],
        "Gain": [f"{row.gain.f1:+.2f}" if row.gain else _DASH for row in rows],
        "p": [f"{max(row.gain.p_value, 0.001):.3f}" if row.gain else _DASH for row in rows],
    }
    return text, {name: cells for name, cells in numbers.items() if set(cells) != {_DASH}}


def caption(rows: Sequence[Result]) -> str:
    """What the main table measures, and against what."""
    measures, tests = _distinct(row.measure for row in rows), _distinct(row.test for row in rows)
    text = f"{measures.capitalize()} scores on {tests}."
    tested: dict[str, list[str]] = {}
    for row in rows:
        if row.gain:
            tested.setdefault(row.gain.baseline, []).append(row.name)
    if not tested:
        return text
    first, *others = tested
    exceptions = "".join(f"; for {_distinct(tested[name])}, over {name}" for name in others)
    return f"{text} Gain is F1 over {first}{exceptions}. p is from a paired bootstrap of sentences."


def _distinct(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))


def tables(report: Report) -> dict[str, list[Result]]:
    """The rows under each table's title."""
    grouped: dict[str, list[Result]] = {}
    for row in report.rows:
        grouped.setdefault(row.table or report.title, []).append(row)
    return grouped


def curves(rows: Sequence[Result]) -> dict[str, list[float]]:
    """The curves of the rows that were bootstrapped."""
    return {name: row.curve for name, row in _named(rows) if row.curve}


def _named(rows: Sequence[Result]) -> list[tuple[str, Result]]:
    """Each row with a name that tells it from the others: all its text columns."""
    lines = zip(*columns(rows)[0].values(), strict=True)
    names = (", ".join(cell for cell in line if cell != _DASH) for line in lines)
    return list(zip(names, rows, strict=True))


def print_report(report: Report, details: bool = False) -> None:
    """Print to standard output. `details` adds labels, kinds of error, confusion tables and signatures."""
    for number, (title, rows) in enumerate(tables(report).items()):
        results.print("\n" * bool(number), end="")
        text, numbers = columns(rows)
        width = sum(max(map(len, [name, *cells])) + 2 for name, cells in (text | numbers).items())
        if rows[0].table and width > results.width:  # rather than fold the names
            del numbers["P"], numbers["R"]
        results.print(_filled(title, text, numbers))
        results.print(printable(caption(rows)), style="dim")
        if lines := curves(rows):
            results.print()
            print_curves(lines, f"{rows[0].measure.capitalize()} F1")
    for shown in [*_prototype_tables(report), *(_detail_tables(report.rows) if details else ())]:
        results.print()
        results.print(shown)
    for name, row in _named(report.rows) if details else ():
        results.print(printable(f"{name}: {row.signature}"), style="dim", soft_wrap=True)


def _filled(title: str, text: dict[str, list[str]], numbers: dict[str, list[str]]) -> Table:
    shown = table(printable(title), [*map(printable, text)], [*map(printable, numbers)])
    shown.collapse_padding, shown.show_edge, shown.min_width = True, False, min(len(title), results.width)
    for column, name in zip(shown.columns[len(text) :], numbers, strict=True):
        column.no_wrap = len(name) <= _SHORT_HEADER  # so that names wrap before figures do
    for line in zip(*text.values(), *numbers.values(), strict=True):
        shown.add_row(*map(printable, line))
    return shown


def _prototype_tables(report: Report) -> Iterator[Table]:
    for name, by_tag in report.prototypes.items():
        best = [", ".join(words[:_SHOWN_PROTOTYPES]) for words in by_tag.values()]
        yield _filled(f"Top prototypes of {name}", {"Tag": list(by_tag), "Words": best}, {})


def _detail_tables(rows: Sequence[Result]) -> Iterator[Table]:
    names = columns(rows)[0]
    scored = [(name, label, score) for name, row in _named(rows) for label, score in row.by_label.items()]
    scored.sort(key=lambda line: line[1])
    yield _filled(
        "Scores by label",
        {"Label": [label for _, label, _ in scored], "Row": [name for name, _, _ in scored]},
        {
            "P": [f"{score.precision:.2f}" for *_, score in scored],
            "R": [f"{score.recall:.2f}" for *_, score in scored],
            "F1": [f"{score.f1:.2f}" for *_, score in scored],
            "Gold": [f"{score.gold:,}" for *_, score in scored],
        },
    )
    kinds = {kind.capitalize(): [f"{row.errors[kind]:,}" for row in rows] for kind in ERROR_KINDS}
    yield _filled("Boundary and type errors", names, kinds)
    for name, row in _named(rows):
        labels = [*row.by_label, NO_ENTITY]
        counts = {
            found: [f"{row.confusion.get(gold, {}).get(found, 0):,}" for gold in labels] for found in labels
        }
        yield _filled(
            f"Confusion of {name} ({NO_ENTITY}: no entity with these boundaries)",
            {"Gold \\ found": labels},
            counts,
        )
