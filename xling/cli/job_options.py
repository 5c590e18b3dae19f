"""The options of the commands that tag many files."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from xling.cli import options
from xling.cli.careful import careful_options
from xling.runtime import one_blas_thread

if TYPE_CHECKING:
    from xling.teacher.settings import Careful

_INPUT_FORMATS = ["text", "csv", "html", "xml", "eml", "subtitles", *options.LABELLED_FORMATS]


def job_options(command: Callable[..., None]) -> Any:
    """Adds the options, and passes the command `job`, `workers`, `ray` and `names`, the known names' file."""

    @options.model
    @click.option(
        "--input-format",
        type=click.Choice(_INPUT_FORMATS),
        help="By default, as each file's name and content say.",
    )
    @click.option(
        "--text-field", help="The field of JSON records or table rows that holds the text.  [default: text]"
    )
    @click.option(
        "--unit",
        default="auto",
        type=click.Choice(["auto", "line", "paragraph"]),
        help="What makes one record of a text file. auto reads only hard-wrapped prose by paragraph.",
    )
    @options.lang
    @options.names
    @options.label_map
    @click.option("--templates", type=options.PATH, help=options.TEMPLATES_HELP)
    @options.encoding
    @click.option("--workers", type=click.IntRange(1, 1024), help="The number of processes that tag.")
    @click.option("--ray", metavar="ADDRESS", help="Run on the Ray cluster at this address.")
    @careful_options
    @wraps(command)
    def with_job(
        model: str,
        input_format: str | None,
        text_field: str | None,
        unit: str,
        lang: str | None,
        names: Path | None,
        label_map: tuple[str, ...],
        templates: Path | None,
        encoding: str | None,
        careful: "Careful | None",
        **others: Any,
    ) -> None:
        one_blas_thread()
        from xling.corpus.document import parse_label_map
        from xling.inputs.records import Reading
        from xling.jobs.job import Job
        from xling.jobs.names import read_names

        reading = Reading(input_format, unit, text_field, encoding)
        known, labels = read_names(names) if names else {}, parse_label_map(label_map)
        job = Job(model, lang, None, reading, False, known, labels, templates, careful)
        command(job=job, names=names, **others)

    return with_job
