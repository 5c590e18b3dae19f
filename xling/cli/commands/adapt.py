from pathlib import Path

import click

from xling.cli import options


@click.command()
@click.argument("data", nargs=-1, required=True)
@options.model
@options.output("The model folder to write.")
@click.option("--dev", metavar="DATA", help="Stop early on this data, and report the score on it.")
@click.option(
    "--only", metavar="TYPE,…", help="The types that DATA marks. By default, those that occur in it."
)
@click.option("--l2", type=click.FloatRange(0, min_open=True), help="Higher stays nearer to the old model.")
@options.label_map
@options.templates
@options.encoding
@options.force
def command(
    data: tuple[str, ...],
    model: str,
    output: Path,
    dev: str | None,
    only: str | None,
    l2: float | None,
    label_map: tuple[str, ...],
    encoding: str | None,
    force: bool,
) -> None:
    """Teach a model your corrected sentences, without its training corpus."""
    from xling.annotation.corrections import adapt
    from xling.corpus.document import parse_label_map
    from xling.corpus.load import data_paths, load_sentences
    from xling.learners.provenance import record_scores
    from xling.model.finding import find_model
    from xling.model.folder import load_model
    from xling.pipeline.run_folder import RunFolder
    from xling.reports.terminal import notes, printable, progress_bars

    folder = RunFolder(output, f"adapt {model} {data}", force)
    folder.check(
        [find_model(model), *(path for name in filter(None, [*data, dev]) for path in data_paths(name))]
    )
    start, labels = load_model(model), parse_label_map(label_map)
    held_out = load_sentences(dev, encoding, labels, start.language) if dev else None
    marked = [label.strip() for label in only.split(",")] if only else None
    with progress_bars() as progress:
        adapted = adapt(start, data, marked, labels, held_out, l2, encoding, progress).model
    if new := adapted.labels[len(start.labels) :]:
        cure = f"To treat one as an old type, use --map NEW={start.labels[0]}."
        notes.print(printable(f"New types: {', '.join(new)}. {cure}"))
    if dev and held_out:
        before, after = (record_scores(one, Path(dev).name, held_out).typed.f1 for one in (start, adapted))
        notes.print(f"F1 on {dev}: {before:.2f} before, {after:.2f} after")
    folder.save(adapted)
    notes.print(f"Wrote {output}. Next: xling tag FILE --model {output}")
