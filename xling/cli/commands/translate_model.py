from pathlib import Path

import click

from xling.cli import options


@click.command()
@click.argument("model", default="es")
@click.option(
    "--dictionary", "-d", help="A word list, or a bundled name. By default, the one for the languages."
)
@click.option("--to", "language", help="The new language. By default, the dictionary's, or ca.")
@click.option("--rules", type=options.PATH, help="A file of tokenising rules for the new language.")
@options.output("The model folder to write.  [default: xling-LANG]", required=False)
@options.templates
@options.encoding
@options.force
def command(
    model: str,
    dictionary: str | None,
    language: str | None,
    rules: Path | None,
    output: Path | None,
    encoding: str | None,
    force: bool,
) -> None:
    """Turn a model into a tagger for another language, through a dictionary."""
    from xling.dictionary.reading import read_dictionary
    from xling.files import refuse_overwriting_inputs
    from xling.model.folder import find_model, load_model, save_model
    from xling.reports.dictionary import note_problems
    from xling.reports.terminal import notes
    from xling.reports.translation import print_translation
    from xling.text.rules import load_rules
    from xling.transfer.translation import bundled_dictionary, translate_model
    from xling.transfer.translation_report import report_translation

    source = load_model(model)
    name = dictionary or bundled_dictionary(source.language, language or "ca")
    words = None if source.language == "es" else {word.lower() for word in source.word_counts}
    pairs = read_dictionary(name, encoding, source.language, language and language.lower(), words)
    note_problems(pairs)
    language = language or (pairs.languages[1] if pairs.languages else "ca")
    translated = translate_model(source, pairs, language, load_rules(language, rules))
    output = output or Path(f"xling-{translated.language}")
    refuse_overwriting_inputs(output, [find_model(model), dictionary, rules])
    save_model(translated, output, force)
    print_translation(
        report_translation(source, translated, pairs), source.language, translated.language, pairs.name
    )
    notes.print(f"Wrote {output}. Next: xling tag FILE --model {output}")
