"""Which files a tagging job reads. It never reads what xling wrote."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from xling.corpus import datasets
from xling.errors import XlingError, input_error
from xling.files import checksum, refuse_overwriting_inputs

_OWN_JSON_LINES = re.compile(
    rb'\{"source":"(?:[^"\\]|\\.)*","line":\d+,"text":"(?:[^"\\]|\\.)*(?:","entities":|\\?$)'
)
_log = logging.getLogger(__name__)


class Input(NamedTuple):
    """A file and its name in the output. No path means standard input."""

    path: Path | None
    source: str
    in_folder: bool = False

    @property
    def place(self) -> str:
        """Its name in a message."""
        return self.source if self.path else "standard input"


STANDARD_INPUT = Input(None, "-")


def _input(path: Path, in_folder: bool = False) -> Input:
    return Input(path, os.fsencode(path.as_posix()).decode(errors="backslashreplace"), in_folder)


def _receipt(output: Path) -> Path:
    return output.with_name(f".{output.name}.xling-output")


def leave_receipt(output: Path, finished: Path, given: Iterable[str | Path]) -> None:
    """Before `finished` becomes an output inside an input folder, record that xling wrote it."""
    if any(Path(folder).resolve() in output.resolve().parents for folder in given):
        with _receipt(output).open("a", encoding="ascii") as receipt:
            receipt.write(checksum(finished) + "\n")


def _has_receipt(path: Path) -> bool:
    return _receipt(path).is_file() and checksum(path).encode() in _receipt(path).read_bytes().split()


def _is_tag_output(path: Path) -> bool:
    """Whether a file starts like the JSON Lines of `xling tag`. One made by redirection has no receipt."""
    with suppress(OSError), path.open("rb") as file:
        return bool(_OWN_JSON_LINES.match(file.read(1 << 16)))
    return False


def _walk(folder: Path, ancestors: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """The files under a folder, by name. One that cannot be listed is yielded, to fail when it is read."""
    real = folder.resolve()
    if real in ancestors:
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    names = {entry.name for entry in entries}
    for entry in entries:
        path = folder / entry.name
        if entry.name.startswith("."):
            if ".xling-" not in entry.name:
                _log.warning(f"{path}: left out, as it is hidden.")
        elif entry.is_dir():
            yield from _walk(path, ancestors | {real})
        elif not entry.is_file() and path.exists():
            _log.warning(f"{path}: left out, as it is not a regular file.")
        elif (_receipt(path).name in names and _has_receipt(path)) or (
            path.suffix == ".jsonl" and _is_tag_output(path)
        ):
            _log.warning(f"{path}: left out, as it is an output of xling.")
        else:
            yield path


def _expand(name: str | Path) -> Iterable[Input]:
    path = Path(name)
    if name == "-":
        return [STANDARD_INPUT]
    if path.is_dir():
        return (_input(file, in_folder=True) for file in _walk(path))
    if path.exists():
        return [_input(path)]
    if splits := datasets.split_names(str(name)):
        return [Input(datasets.fetch(split), split) for split in splits]
    cure = " To tag a sentence, send it to standard input." if " " in str(name) else ""
    raise input_error(name, None, f"no such file or folder.{cure}")


def find_inputs(
    given: Iterable[str | Path], output: Path | None = None, redirected: os.stat_result | None = None
) -> list[Input]:
    """The files, folders and data sets as files, each once. `redirected` is where standard output goes."""
    inputs = list({(i.path and i.path.absolute()): i for name in given for i in _expand(name)}.values())
    if output:
        refuse_overwriting_inputs(output, [found.path for found in inputs])
    if redirected:
        own = [
            i for i in inputs if i.path and i.path.is_file() and os.path.samestat(i.path.stat(), redirected)
        ]
        for found in own:
            if not found.in_folder:
                raise XlingError(f"The output goes to the input {found.source}. Choose another.")
            inputs.remove(found)
    if not inputs:
        raise XlingError("There are no files to tag there.")
    return inputs
