from pathlib import Path

import click

from xling.cli import options


@click.command()
@click.argument("data")
@click.option(
    "--model", "-m", "models", multiple=True, required=True, help="A model; the first is the baseline."
)
@click.option("--untyped", is_flag=True, help="Compare on boundaries alone.")
@options.as_json
@options.exports
@options.lang
@options.label_map
@options.templates
@options.encoding
def command(
    data: str,
    models: tuple[str, ...],
    untyped: bool,
    as_json: bool,
    exports: tuple[Path, ...],
    lang: str | None,
    label_map: tuple[str, ...],
    encoding: str | None,
) -> None:
    """Compare models on labelled DATA: scores, significance and kinds of error."""
    from xling.corpus.document import parse_label_map
    from xling.corpus.load import data_paths
    from xling.experiments.compare import compare
    from xling.reports.exports import check_exports, show

    check_exports(exports, [*data_paths(data), *(file for model in models for file in Path(model).glob("*"))])
    report = compare(
        data, models, "untyped" if untyped else "typed", lang, parse_label_map(label_map), encoding
    )
    show(report, exports, as_json, details=True)
