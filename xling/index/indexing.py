"""Files to an index of names."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from xling.errors import XlingError, unknown
from xling.index import sheets
from xling.index.edits import Index, apply_edits
from xling.index.grouping import group_mentions
from xling.index.mentions import collect
from xling.index.page import page
from xling.inputs.files import find_files
from xling.jobs.job import Job
from xling.jobs.running import Summary
from xling.jobs.tagging import Files, tag_records
from xling.languages import check_language
from xling.model.finding import MANIFEST, find_model
from xling.outputs import check_output, is_own_output, output_path
from xling.progress import Progress, silent

_WRITERS = {".xlsx": sheets.workbook, ".csv": sheets.names_csv, ".html": page, ".htm": page}


def _writers(outputs: Sequence[Path]) -> dict[Path, Callable[[Index], bytes]]:
    """CSV has one table, so its mentions are a second file."""
    writers: dict[Path, Callable[[Index], bytes]] = {}
    for path in outputs:
        if (suffix := path.suffix.lower()) not in _WRITERS:
            raise unknown(f"ending of {path}:", suffix, _WRITERS)
        writers[path] = _WRITERS[suffix]
        if suffix == ".csv":
            writers[path.with_suffix(".mentions.csv")] = sheets.mentions_csv
    return writers


def _check(path: Path, inputs: list[str | Path], edits: Path | None, force: bool) -> None:
    if not force and path.suffix.lower() in (".xlsx", ".csv") and path.is_file() and not is_own_output(path):
        with suppress(OSError):
            cure = "Choose another -o, or add --force to replace it with the index that obeys it."
            if edits and path.samefile(edits):
                raise XlingError(f"{path} holds your edits. {cure}")
        try:
            check_output(path)
        except XlingError as error:
            raise XlingError(
                f"{error} To have your edits obeyed: --edits {path} -o NEW{path.suffix}"
            ) from None
    check_output(path, inputs, force)


def _without(names: list[str | Path], own: list[Path]) -> Iterator[str | Path]:
    """An edited sheet that lies among the documents is not one of them."""
    for name in names:
        if any(Path(name).resolve() in sheet.parents and sheet.exists() for sheet in own):
            yield from (
                found.path for found in find_files(name) if found.path and found.path.resolve() not in own
            )
        else:
            yield name


def index_files(
    files: Files,
    output: str | Path | Sequence[str | Path] = (),
    job: Job | str | Path | None = None,
    edits: str | Path | None = None,
    workers: int | None = None,
    ray: str | None = None,
    force: bool = False,
    progress: Progress = silent,
) -> tuple[Index, Summary]:
    """Index files and folders, and write the index to each `output`: `.xlsx`, `.csv` or `.html`.

    `job` is a model's name or folder, or a `Job`. `edits` is an earlier index that a person has changed. With
    an output, tagging carries on from where an earlier run stopped.
    """
    job = job if isinstance(job, Job) else Job(job) if job else Job()
    names = [files] if isinstance(files, str | Path) else list(files)
    writers = _writers([Path(output)] if isinstance(output, str | Path) else list(map(Path, output)))
    sheet = Path(edits) if edits else None
    read = [name for name in names if not Path(name).is_dir()]
    for path in writers:
        _check(path, [*read, *Path(job.model).glob("*")], sheet, force)
    changes = sheets.read_edits(sheet) if sheet else None
    names = list(_without(names, [path.resolve() for path in filter(None, [sheet, *writers])]))
    first = next(iter(writers), None)
    with tag_records(names, replace(job, confidence=True), workers, ray, progress, first) as records:
        mentions = collect(records)
        progress("Grouping names", 0, None)
        language = job.lang or json.decode((find_model(job.model) / MANIFEST).read_bytes())["language"]
        index = apply_edits(group_mentions(mentions, check_language(language)), changes)
        for done, (path, writer) in enumerate(writers.items()):
            progress("Writing", done, len(writers))
            with output_path(path, force) as draft:
                draft.write_bytes(writer(index))
    return index, records.summary
