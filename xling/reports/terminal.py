"""The consoles and progress bars. Markup is off, so users' text always stays text."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, TaskID, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars
from rich.table import Column, Table

from xling.progress import Progress

results = Console(markup=False, emoji=False, highlight=False)
notes = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)

_CONTROLS = {code: "\ufffd" for code in [*range(32), *range(127, 160)] if chr(code) not in "\t\n"} | {13: ""}


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return text.translate(_CONTROLS)


def table(title: str | None, text_columns: list[str], number_columns: list[str]) -> Table:
    """An empty table in the project's style: text to the left, then numbers to the right."""
    columns = [Column(name, overflow="fold") for name in text_columns]
    columns += [Column(name, justify="right", overflow="fold") for name in number_columns]
    return Table(*columns, title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A `Progress` that draws a bar for each stage on standard error, or logs stages when redirected."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    tasks: dict[str, TaskID] = {}
    remaining = TimeRemainingColumn(elapsed_when_finished=True)
    with Bars(*columns, remaining, console=notes, transient=True, disable=not notes.is_terminal) as bars:

        def report(stage: str, done: float, total: float | None) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total)
                if not notes.is_terminal:
                    notes.print(f"{stage}…")
            bars.update(tasks[stage], completed=done, total=total, visible=done != total)

        yield report
