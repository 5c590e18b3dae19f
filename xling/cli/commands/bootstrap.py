from pathlib import Path
from typing import Any

import click

from xling.cli import options


@click.command()
@click.argument("text", nargs=-1, required=True)
@options.model
@options.output("The folder for the new model and the run's steps.")
@click.option(
    "--labelled", multiple=True, metavar="DATA", help="The model's training data. AdaBoost needs it."
)
@click.option("--dev", metavar="DATA", help="Score every step on this data, and keep the best.")
@click.option(
    "--exclude", multiple=True, metavar="DATA", help="Never learn from these sentences, such as a test set."
)
@click.option("--steps", type=click.IntRange(1), help="Folds to label and learn from.  [default: 7]")
@click.option("--fold", type=click.IntRange(1), help="Sentences in a fold.  [default: 1000]")
@click.option(
    "--select",
    type=click.Choice(["names", "none", "confidence", "agreement"]),
    help="Keep each type's surest names, or all sentences, the surest, or those agreed on.  [default: names]",
)
@click.option("--keep", type=float, help="The share of names or sentences to keep.  [default: 0.5]")
@click.option("--hold", type=float, help="How firmly an adapted CRF is held to its start.  [default: 0.05]")
@click.option("--second", metavar="MODEL", help="The model that must agree, with --select agreement.")
@options.seed
@options.templates
@options.encoding
@options.force
def command(
    text: tuple[str, ...],
    model: str,
    output: Path,
    labelled: tuple[str, ...],
    dev: str | None,
    exclude: tuple[str, ...],
    second: str | None,
    templates: Path | None,
    encoding: str | None,
    force: bool,
    **chosen: Any,
) -> None:
    """Let a model learn from its own labels on raw TEXT. An interrupted run resumes."""
    from xling.features.templates import load_templates
    from xling.reports.curves import show_run
    from xling.reports.terminal import notes, progress_bars
    from xling.settings import convert
    from xling.transfer.bootstrap_run import CURVE, bootstrap
    from xling.transfer.bootstrapping import BootstrapSettings

    if templates:
        load_templates(templates)
    given = {name: value for name, value in chosen.items() if value is not None}
    settings = convert(given, BootstrapSettings, "The options")
    with progress_bars() as progress:
        run = bootstrap(
            text,
            model,
            output,
            settings,
            labelled=labelled,
            dev=dev,
            exclude=exclude,
            second=second,
            encoding=encoding,
            force=force,
            progress=progress,
        )
    show_run(run, dev, output / CURVE)
    if len(run.steps) <= settings.steps:
        notes.print(f"The text has sentences for only {len(run.steps) - 1} of {settings.steps} steps.")
    if not dev:
        notes.print("Without --dev, nothing shows whether the model has improved, and there is no curve.")
    elif not run.chosen:
        notes.print("No step beat the starting model on dev, so that is the model saved.")
    notes.print(f"Wrote {output}, with each step's sentences. Next: xling evaluate DATA --model {output}")
