"""`xling transfer`: from raw text in a new language to a tagger."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from xling.corpus.conll import conll_text
from xling.corpus.load import load_sentences, parse_data
from xling.corpus.sentence import Sentence
from xling.dictionary.checking import Coverage, target_coverage
from xling.dictionary.entries import Dictionary
from xling.dictionary.writing import dictionary_text
from xling.errors import XlingError, import_extra
from xling.evaluation.scores import Scores
from xling.files import refuse_overwriting_inputs
from xling.learners.provenance import record_scores, record_step
from xling.learners.training import train
from xling.model.folder import load_model
from xling.model.model import Model
from xling.model.tagger import Tagger
from xling.progress import Progress, silent
from xling.representations.cache import content_key
from xling.representations.texts import text_files
from xling.settings import convert, find_config, read_yaml
from xling.text.rules import load_rules
from xling.transfer.induction import language_pair, read_word_list, source_data
from xling.transfer.sampling import draw
from xling.transfer.stages import Stages, TransferSettings
from xling.transfer.teaching import ask_teacher, learn_opinion, teacher_corpus
from xling.transfer.translation import translate_model
from xling.transfer.workspace import DEV_SAMPLE, DICTIONARY, Record, Workspace

DEV_SENTENCES = 100
LITTLE_TEXT = 500_000


@dataclass
class Transferred:
    """The saved model, with what a user needs to judge it."""

    model: Model
    folder: Path
    dictionary: Dictionary
    coverage: Coverage
    sample: list[Sentence]
    """Random sentences of the text, tagged by the model."""
    scores: Scores | None
    remarks: list[str]


def transfer(
    text: Sequence[str],
    target: str,
    output: Path,
    *,
    source: str = "es",
    data: Sequence[str] = (),
    source_text: Sequence[str] = (),
    dictionary: str | Path | None = None,
    rules: Path | None = None,
    dev: str | None = None,
    teacher: bool = False,
    config: str | Path = "transfer",
    overrides: Iterable[str] = (),
    encoding: str | None = None,
    force: bool = False,
    progress: Progress = silent,
) -> Transferred:
    """Build a tagger for the language of `text` from labelled `source` data, and save it in `output`.

    `dictionary` is a word list. A second call redoes only what has changed, and takes up any edits to the
    `dictionary.tsv` in `output`. Only `force` replaces a model that was made from other text or settings.
    """
    languages = source, target = language_pair(source, target)
    if teacher:
        import_extra("transformers", "teacher")  # before the slow stages
    path = find_config(config)
    settings = convert(read_yaml(path, overrides), TransferSettings, path)
    texts, data = text_files(text), source_data(data, source)
    refuse_overwriting_inputs(output, [*texts, *text_files(source_text)])
    workspace = Workspace(output)
    held_out = load_sentences(dev, encoding, lang=target) if dev else None
    labelled = [structs.replace(s, language=source) for name in data for s in _load(name, source, encoding)]
    stages = Stages(
        texts, labelled, source_text, languages, load_rules(target, rules), settings, encoding, progress
    )

    own_file = dictionary is not None and Path(dictionary).resolve() == (output / DICTIONARY).resolve()
    listed = None if own_file else dictionary
    word_list = read_word_list(listed, languages, stages.source_counts, encoding) if listed else None
    record = Record(content_key(stages.key, settings, teacher), _rows_key(word_list))
    if workspace.has_model and record.inputs != workspace.record.inputs and not force:
        raise XlingError(
            f"{output} holds a model made from other inputs. Add --force, or choose another folder."
        )
    edited = None
    if own_file or workspace.is_edited(DICTIONARY):
        if word_list and record.word_list != workspace.record.word_list:
            cure = "Move your edits into the word list, and delete the other file."
            raise XlingError(f"Both {listed} and {output / DICTIONARY} have changed. {cure}")
        record.word_list = workspace.record.word_list
        edited = read_word_list(output / DICTIONARY, languages, stages.source_counts)

    tokens = stages.target_counts.total()
    made = replace(
        stages.dictionary(word_list), name=DICTIONARY, problems=word_list.problems if word_list else []
    )
    used = edited or _as_written(made)
    record.dictionary = _rows_key(used)
    remarks = [f"Using your edited {output / DICTIONARY}."] if edited else []
    if tokens < min(LITTLE_TEXT, settings.max_tokens):
        remarks.append(f"The text has only {tokens:,} tokens. A few million give a clearly better tagger.")
    sample = [Sentence(tokens) for tokens in draw(stages.sample(), DEV_SENTENCES)]
    earlier = workspace.record
    if workspace.has_model and earlier.inputs == record.inputs and earlier.dictionary == record.dictionary:
        model = load_model(output)
        remarks.append("Nothing that the model depends on has changed, so it was not trained again.")
    else:
        model = _trained(stages, data, made, used)
        if teacher:
            model = _taught(model, stages, made, [*sample, *(held_out or ())])
    scores = record_scores(model, Path(dev).name, held_out) if dev and held_out else None
    sample = [
        structs.replace(s, spans=spans)
        for s, spans in zip(sample, Tagger(model).predict(sample), strict=True)
    ]
    files = {DEV_SAMPLE: "".join(map(conll_text, sample))}
    workspace.save(model, files if edited else files | {DICTIONARY: dictionary_text(made)}, record)
    return Transferred(
        model, output, used, target_coverage(used, stages.target_counts), sample, scores, remarks
    )


def _load(name: str, source: str, encoding: str | None) -> list[Sentence]:
    if (language := parse_data(name).language) not in (None, source):
        raise XlingError(
            f"{name} is in {language}, and the source language is {source}. Add --from {language}."
        )
    return load_sentences(name, encoding, lang=source)


def _rows_key(dictionary: Dictionary | None) -> str:
    return content_key([(entry.source, entry.target) for entry in dictionary.entries]) if dictionary else ""


def _as_written(dictionary: Dictionary) -> Dictionary:
    """With each row's line in the file that it will be written to, for the model to point at."""
    first = dictionary_text(replace(dictionary, entries=[])).count("\n") + 1
    rows = enumerate(dictionary.entries, first)
    return replace(
        dictionary, entries=[structs.replace(entry, line=line, file=DICTIONARY) for line, entry in rows]
    )


def _trained(stages: Stages, data: Sequence[str], made: Dictionary, used: Dictionary) -> Model:
    (source, target), training = stages.languages, stages.training
    lexicons = stages.lexicons(made, used)
    model = train(stages.labelled, training, source, progress=stages.progress, lexicons=lexicons)
    step = f"Trained with {training.learner} on {len(stages.labelled):,} sentences in {source}."
    record_step(model, step, data)
    names = ", ".join(path.name for path in stages.texts)
    text = f"{names}: {stages.target_counts.total():,} tokens of the user's text, under its own terms."
    model.card = structs.replace(model.card, data=[*model.card.data, text])
    return translate_model(model, replace(used, languages=stages.languages), target, stages.rules)


def _taught(model: Model, stages: Stages, made: Dictionary, held_out: list[Sentence]) -> Model:
    settings, progress = stages.settings.teaching, stages.progress
    corpus = teacher_corpus(model, stages.labelled, made)
    opinion, _ = ask_teacher(model, stages.texts, corpus, settings, held_out, stages.encoding, progress)
    model = learn_opinion(model, opinion, stages.labelled, settings, None, progress)
    encoder = Path(settings.teacher.encoder).name
    record_step(model, f"Taught with {len(opinion):,} sentences of the text, model-labelled by {encoder}.")
    return model
