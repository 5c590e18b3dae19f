"""The labelled data of `xling bootstrap`, whether the model learns from itself or from a teacher."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from xling.corpus.load import parse_data
from xling.corpus.sentence import Sentence
from xling.files import refuse_overwriting_inputs
from xling.model.model import Model
from xling.transfer.mixed import load_mixed


class RunData(NamedTuple):
    """The labelled sentences of a run, each with its language."""

    labelled: list[Sentence]
    dev: list[Sentence]
    excluded: list[Sentence]

    @property
    def held_out(self) -> list[Sentence]:
        """What must never be learned from."""
        return self.dev + self.excluded


def read_run_data(
    start: Model,
    labelled: Sequence[str],
    dev: str | None,
    exclude: Sequence[str],
    output: Path,
    encoding: str | None,
) -> RunData:
    """Load each DATA, once it is clear that `output` would replace neither it nor the starting model."""
    groups = labelled, [dev] if dev else [], exclude
    files = [parse_data(name).name for names in groups for name in names]
    refuse_overwriting_inputs(output, [*files, start.loaded_from])
    return RunData(*(load_mixed(names, start.languages, start.language, encoding) for names in groups))
