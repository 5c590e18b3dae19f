"""How long jobs report progress without knowing who is watching."""

from collections.abc import Callable

Progress = Callable[[str, float, float | None], None]
"""Called with a stage's name, the work done so far, and the total if it is known."""


def silent(stage: str, done: float, total: float | None) -> None:
    """The default `Progress`, which shows nothing."""
