from typing import Any

import click

from xling.cli import options


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--to", "target", required=True, help="The language of TEXT, as a code such as gl.")
@options.output("The folder to write: the model, its editable dictionary and sentences to correct.")
@click.option("--dictionary", "-d", help="Your word list (CSV, TSV or .xlsx). Its translations come first.")
@click.option("--rules", type=options.PATH, help="A file of tokenising rules, which the model then carries.")
@click.option("--from", "source", default="es", help="The source language.")
@click.option("--data", multiple=True, metavar="DATA", help="Labelled source data.  [default: ancora-es]")
@click.option("--source-text", multiple=True, metavar="TEXT", help="Raw text in the source language, if any.")
@click.option("--dev", metavar="DATA", help="Labelled target-language data to score on. It is not learned.")
@click.option("--teacher", is_flag=True, help="Then learn from a multilingual encoder. Hours without a GPU.")
@click.option("--config", default="transfer", help="Settings: a YAML file or a bundled name.")
@options.overrides
@options.encoding
@options.force
def command(**arguments: Any) -> None:
    """Build a tagger for a new language from its raw TEXT or Wikipedia dump.

    Run it again after an interruption, or after editing the dictionary in the output folder: only what has
    changed is redone.
    """
    from xling.reports.new_language import print_transfer
    from xling.reports.terminal import progress_bars
    from xling.transfer.new_language import transfer

    with progress_bars() as progress:
        result = transfer(**arguments, progress=progress)
    print_transfer(result)
