from pathlib import Path

import click

from xling.cli import options


@click.command()
@click.argument("config")
@options.output("The model folder to write.")
@options.overrides
@options.force
def command(config: str, output: Path, overrides: tuple[str, ...], force: bool) -> None:
    """Train, translate and teach a model as CONFIG says. The configs es and ca rebuild the bundled models."""
    from xling.model.folder import check_destination, save_model
    from xling.reports.terminal import notes, printable, progress_bars, results
    from xling.transfer.building import build

    check_destination(output)
    with progress_bars() as progress:
        model = build(config, overrides, progress)
    save_model(model, output, force)
    for data, result in model.card.scores.items():
        results.print(printable(f"{data}: {result}"))
    notes.print(f"Wrote {output}. Next: xling tag FILE --model {output}")
