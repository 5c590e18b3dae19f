from pathlib import Path

import click

from xling.cli import options


@click.command()
@click.argument("data")
@click.option(
    "--format", "--to", "-f", type=click.Choice(options.LABELLED_FORMATS), help="By default, as -o is named."
)
@options.output("The file to write, instead of standard output.", required=False)
@options.label_map
@click.option(
    "--scheme",
    default="BIO",
    type=click.Choice(["BIO", "IOB1", "BIOES", "BILOU"], case_sensitive=False),
    help="The tags of CoNLL output.",
)
@options.lang
@options.encoding
def command(
    data: str,
    format: str | None,
    output: Path | None,
    label_map: tuple[str, ...],
    scheme: str,
    lang: str | None,
    encoding: str | None,
) -> None:
    """Write labelled data in another format.

    DATA is a data set's name or a labelled file, whose format is recognised from its content.
    """
    from xling.corpus.convert import convert
    from xling.corpus.document import parse_label_map
    from xling.corpus.formats import format_for
    from xling.corpus.load import data_paths
    from xling.files import atomic_text, refuse_overwriting_inputs

    if output:
        refuse_overwriting_inputs(output, data_paths(data))
    text = convert(data, format_for(output, format), parse_label_map(label_map), scheme, lang, encoding)
    if output:
        with atomic_text(output) as file:
            file.write(text)
    else:
        click.echo(text.encode(), nl=False)
