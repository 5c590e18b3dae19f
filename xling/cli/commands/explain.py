import click

from xling.cli import options


@click.command()
@click.argument("sentence", required=False)
@options.model
@options.lang
@click.option("--top", default=10, type=click.IntRange(1), help="Features to show in each table.")
@options.as_json
@options.templates
def command(sentence: str | None, model: str, lang: str | None, top: int, as_json: bool) -> None:
    """Show why a model finds each name in SENTENCE. With no SENTENCE, show its heaviest features."""
    import msgspec

    from xling.jobs.job import load_tagger
    from xling.model.explanation import explain, heaviest_features
    from xling.reports.explanation import print_explanations, print_heaviest

    tagger = load_tagger(model, lang)
    found = heaviest_features(tagger.model, top) if sentence is None else explain(tagger, sentence)
    if as_json:
        click.echo(msgspec.json.encode(found).decode())
    elif isinstance(found, dict):
        print_heaviest(found)
    else:
        print_explanations(found, top)
