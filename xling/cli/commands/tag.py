import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from xling.cli import options
from xling.progress import Progress, silent

if TYPE_CHECKING:
    from xling.jobs.tagged import Output

_FORMATS = [*options.LABELLED_FORMATS, "csv", "index", "html", "highlight"]
_INPUT_FORMATS = ["text", "csv", *options.LABELLED_FORMATS]


def _output_format(name: str | None, output: Path | None) -> "Output":
    from xling.corpus.formats import SUFFIXES
    from xling.jobs.outputs import OUTPUTS
    from xling.text.decoding import plain_name

    if output and not name:
        suffix = Path(plain_name(output)).suffix
        if suffix in (".tsv", ".xlsx", ".xls", ".ods"):
            raise click.ClickException(
                f"tag does not write {suffix} files. For a spreadsheet, end the name in .csv."
            )
        suffixes = SUFFIXES | {".json": "jsonl", ".csv": "csv", ".html": "html", ".htm": "html"}
        name = suffixes.get(suffix, "jsonl")
    name = name or ("highlight" if sys.stdout.isatty() else "jsonl")
    if name in OUTPUTS:
        return OUTPUTS[name]
    from xling.reports.highlight import HIGHLIGHT
    from xling.reports.page import HTML

    return HTML if name == "html" else HIGHLIGHT


def _progress(output: Path | None) -> AbstractContextManager[Progress]:
    if not (output and sys.stderr.isatty()):
        return nullcontext(silent)
    from xling.reports.terminal import progress_bars

    return progress_bars()


@click.command()
@click.argument("files", nargs=-1)
@options.model
@click.option(
    "--format",
    "-f",
    type=click.Choice(_FORMATS),
    help="By default: as -o is named, highlight on a terminal, or jsonl.",
)
@options.output("The file to write, instead of standard output.", required=False)
@click.option(
    "--input-format", type=click.Choice(_INPUT_FORMATS), help="By default, as each file's name says."
)
@click.option(
    "--text-field", help="The field of JSON Lines or CSV records that holds the text.  [default: text]"
)
@click.option(
    "--unit",
    default="auto",
    type=click.Choice(["auto", "line", "paragraph"]),
    help="What makes one record of a text file. auto reads only hard-wrapped prose by paragraph.",
)
@click.option("--confidence", is_flag=True, help="Give each entity's probability.")
@options.lang
@options.names
@options.label_map
@click.option("--templates", type=options.PATH, help=options.TEMPLATES_HELP)
@options.encoding
@click.option("--workers", type=click.IntRange(1, 1024), help="The number of processes that tag.")
@click.option("--ray", metavar="ADDRESS", help="Run on the Ray cluster at this address.")
def command(
    files: tuple[str, ...],
    model: str,
    format: str | None,
    output: Path | None,
    input_format: str | None,
    text_field: str | None,
    unit: str,
    confidence: bool,
    lang: str | None,
    names: Path | None,
    label_map: tuple[str, ...],
    templates: Path | None,
    encoding: str | None,
    workers: int | None,
    ray: str | None,
) -> None:
    """Find the names in text.

    FILES are files, compressed or not, or folders; with none, standard input is read. A folder job with -o
    resumes if it was stopped. A file or record that cannot be read is reported, and the exit status is 1.
    """
    from xling.corpus.document import parse_label_map
    from xling.files import refuse_overwriting_inputs
    from xling.jobs.batches import Reading
    from xling.jobs.job import Job
    from xling.jobs.names import read_names
    from xling.jobs.tagging import tag_files

    if output:
        refuse_overwriting_inputs(output, [names])
    reading = Reading(input_format, unit, text_field, encoding)
    known, labels = read_names(names) if names else {}, parse_label_map(label_map)
    job = Job(model, lang, _output_format(format, output), reading, confidence, known, labels, templates)
    click.echo(f"Model: {model}", err=True)
    if not files and sys.stdin.isatty():
        click.echo("Type some text, and end it with Ctrl-D (Ctrl-Z on Windows).", err=True)
    with _progress(output) as progress:
        done = tag_files(files or ["-"], job, output, workers, ray, progress)
    if output:
        resumed = f", {done.resumed:,} of them from an earlier run" if done.resumed else ""
        click.echo(
            f"Wrote {output}: {done.entities:,} entities in {done.records:,} records{resumed}.", err=True
        )
    if done.problems:
        raise click.ClickException(
            f"Files or records that could not be read: {done.problems:,}. The rest was tagged."
        )
