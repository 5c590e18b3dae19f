from pathlib import Path

import click

from xling.cli import options


@click.command()
@click.argument("data", nargs=-1, required=True)
@options.output("The model folder to write.")
@click.option("--lang", help="The language to tag. By default, the dictionary's target, or else the data's.")
@click.option(
    "--dictionary",
    "-d",
    multiple=True,
    help="A word list or bundled name: the model tags both its languages.",
)
@click.option("--no-lex", is_flag=True, help="Use no words as features, for a language with no dictionary.")
@click.option(
    "--learner", type=click.Choice(["crf", "crfsuite", "adaboost"]), help="Instead of the config's."
)
@click.option("--config", default="default", help="Features and settings: a YAML file or a bundled name.")
@click.option("--dev", metavar="DATA", help="Stop early on this data, and report the score on it.")
@options.overrides
@click.option("--seed", type=click.IntRange(0), help="Instead of the config's.")
@options.templates
@options.label_map
@options.encoding
@options.force
def command(
    data: tuple[str, ...],
    output: Path,
    lang: str | None,
    dictionary: tuple[str, ...],
    no_lex: bool,
    learner: str | None,
    config: str,
    dev: str | None,
    overrides: tuple[str, ...],
    seed: int | None,
    label_map: tuple[str, ...],
    encoding: str | None,
    force: bool,
) -> None:
    """Train a tagger on labelled DATA: files or data sets, each as [LANG:]NAME."""
    from xling.corpus.document import parse_label_map
    from xling.corpus.load import load_sentences
    from xling.learners.provenance import record_scores, record_step
    from xling.learners.training import read_settings, train
    from xling.model.folder import check_destination, save_model
    from xling.reports.terminal import notes, progress_bars
    from xling.text.rules import guess_language
    from xling.transfer.strategies import train_across

    check_destination(output)
    given = {"learner": learner, "seed": seed}
    settings = read_settings(config, [*overrides, *(f"{k}={v}" for k, v in given.items() if v is not None)])
    labels = parse_label_map(label_map)
    held_out = load_sentences(dev, encoding, labels, lang) if dev else None
    with progress_bars() as progress:
        if dictionary or no_lex:
            model, count = train_across(
                data, settings, lang, dictionary, no_lex, held_out, encoding, labels, progress
            )
        else:
            sentences = [s for name in data for s in load_sentences(name, encoding, labels, lang)]
            language = (
                lang or sentences[0].language or guess_language(t for s in sentences[:2000] for t in s.tokens)
            )
            model, count = train(sentences, settings, language, held_out, progress), len(sentences)
    record_step(model, f"Trained with {settings.learner} on {count:,} sentences.", data)
    if dev and held_out:
        notes.print(f"F1 on {dev}: {record_scores(model, Path(dev).name, held_out).typed.f1:.2f}")
    save_model(model, output, force)
    notes.print(f"Wrote a model for {model.language} to {output}. Next: xling evaluate DATA --model {output}")
