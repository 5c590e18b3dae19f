"""`xling bootstrap`: a run that keeps each step on disk, resumes, and ends as a model folder."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from xling.corpus.conll import conll_text, read_conll
from xling.corpus.sentence import Sentence
from xling.errors import XlingError
from xling.evaluation.scores import Score, score
from xling.files import atomic_folder, atomic_text, checksum, refuse_overwriting_inputs
from xling.learners.provenance import record_scores, record_step
from xling.learners.training import UNTYPED
from xling.model.folder import check_destination, different_model, find_model, load_model, save_model
from xling.model.model import Model
from xling.model.tagger import Tagger
from xling.progress import Progress, silent
from xling.representations.cache import content_key
from xling.representations.texts import text_files
from xling.text.decoding import read_lines
from xling.transfer.bootstrapping import STEPS_WITHOUT_DEV, BootstrapSettings, SelfTraining
from xling.transfer.run_inputs import read_run_data
from xling.transfer.sampling import sample_sentences

RECORD, CURVE = "bootstrap.json", "curve.png"


class Step(Struct, frozen=True):
    """What a step added, and its model's scores on dev. Step 0 is the starting model."""

    step: int
    sentences: int = 0
    entities: int = 0
    typed: Score | None = None
    untyped: Score | None = None
    checksum: str = ""
    """Of the file of its sentences."""


class Run(Struct):
    """The content of `bootstrap.json`."""

    key: str
    """A checksum of the settings and of all inputs."""
    settings: BootstrapSettings
    is_typed: bool
    steps: list[Step] = []
    chosen: int = 0
    """The step whose model is saved: the first best on dev, or else the last."""

    @property
    def curve(self) -> list[float]:
        """The F1 on dev after each step, or nothing without dev."""
        scores = (step.typed if self.is_typed else step.untyped for step in self.steps)
        return [own.f1 for own in scores if own]

    def intact_files(self, folder: Path) -> list[str]:
        """The run's files in `folder`, except any that a person has changed."""
        paths = {folder / _step_file(step.step): step.checksum for step in self.steps[1:]}
        return [
            RECORD,
            CURVE,
            *(p.name for p, written in paths.items() if p.is_file() and checksum(p) == written),
        ]


def bootstrap(
    text: Sequence[str],
    model: str | Path,
    output: Path,
    settings: BootstrapSettings | None = None,
    *,
    labelled: Sequence[str] = (),
    dev: str | None = None,
    exclude: Sequence[str] = (),
    second: str | Path | None = None,
    encoding: str | None = None,
    force: bool = False,
    progress: Progress = silent,
) -> Run:
    """Let `model` learn from its own labels on raw `text`, and save the result in `output` with its steps.

    Work in progress lies in `OUTPUT.partial`, from which the same call resumes.
    """
    settings = settings or (BootstrapSettings() if dev else BootstrapSettings(steps=STEPS_WITHOUT_DEV))
    paths, start = text_files(text), load_model(model)
    refuse_overwriting_inputs(output, [*paths, second and find_model(second)])
    data = read_run_data(start, labelled, dev, exclude, output, encoding)
    finished = _read_run(output)
    present = check_destination(output, finished.intact_files(output) if finished else ())
    other = load_model(second) if second else None
    training = SelfTraining(start, settings, data.labelled, other, progress)
    rules, count = start.languages[start.language].rules, settings.steps * settings.fold
    sample = sample_sentences(
        paths, rules, count, data.labelled + data.held_out, settings.seed, encoding, progress
    )

    key = content_key(start.digest, other and other.digest, settings, data.labelled, data.dev, sample)
    if present and not force and (not finished or finished.key != key):
        raise different_model(output)
    work = output.resolve().with_name(f"{output.resolve().name}.partial")
    run = _resumed(work, Run(key, settings, start.labels != [UNTYPED]))
    result, added = _advance(run, work, training, sample, data.dev)

    result = replace(result, card=start.card)
    if added:
        result.card = structs.replace(start.card, scores={})
        about = f"{added:,} model-labelled sentences of {', '.join(path.name for path in paths)}"
        record_step(result, f"Bootstrapped in {run.chosen} steps on {about}.", labelled)
    if dev:
        record_scores(result, Path(dev).name, data.dev)
    check_destination(output, finished.intact_files(output) if finished else ())  # again, after a long run
    with atomic_folder(output) as draft:
        save_model(result, draft)
        shutil.copytree(work, draft, ignore=shutil.ignore_patterns(".xling-*"), dirs_exist_ok=True)
    shutil.rmtree(work)
    return run


def _advance(
    run: Run, work: Path, training: SelfTraining, sample: list[list[str]], dev: Sequence[Sentence]
) -> tuple[Model, int]:
    """Take the steps that are left. Return the chosen model, and how many sentences it taught itself."""
    folds, language = training.settings.folds(sample), training.start.language
    added: list[list[Sentence]] = []
    for path in (work / _step_file(step.step) for step in run.steps[1:]):
        added.append(
            [structs.replace(s, language=language) for s in read_conll(read_lines(path, "utf-8"), path)]
        )
    models: dict[int, Model] = {}

    def model_after(step: int) -> Model:
        if step not in models:
            models[step] = training.learn([sentence for fold in added[:step] for sentence in fold])
        return models[step]

    for step in range(len(run.steps), len(folds) + 1):
        training.progress("Bootstrapping", step, len(folds) + 1)
        new = training.label(model_after(step - 1), folds[step - 1]) if step else []
        if step:
            added.append(new)
            with atomic_text(work / _step_file(step)) as file:
                file.writelines(map(conll_text, new))
        scores = score([s.spans for s in dev], Tagger(model_after(step)).predict(dev)) if dev else None
        entities = sum(len(sentence.spans) for sentence in new)
        typed, untyped = (scores.typed, scores.untyped) if scores else (None, None)
        written = checksum(work / _step_file(step)) if step else ""
        run.steps.append(Step(step, len(new), entities, typed, untyped, written))
        run.chosen = run.curve.index(max(run.curve)) if dev else step
        with atomic_text(work / RECORD) as file:
            file.write(msgspec.json.format(msgspec.json.encode(run), indent=1).decode() + "\n")
        for stale in models.keys() - {step, run.chosen}:
            del models[stale]
    training.progress("Bootstrapping", len(folds) + 1, len(folds) + 1)
    return model_after(run.chosen), sum(map(len, added[: run.chosen]))


def _resumed(work: Path, new: Run) -> Run:
    """The interrupted run in `work` if it is the same as `new`. Otherwise `new`, in an emptied folder."""
    old = _read_run(work)
    names = {path.name for path in work.glob("*") if not path.name.startswith(".")}
    if others := sorted(names - {*old.intact_files(work), _step_file(len(old.steps))} if old else names):
        raise XlingError(f"{work} is needed for work in progress, but holds {others[0]}. Move it away.")
    if old and old.key == new.key and all(_step_file(step.step) in names for step in old.steps[1:]):
        return old
    for name in sorted(names, key=RECORD.__eq__):  # the record last, since it marks the others as ours
        (work / name).unlink()
    return new


def _read_run(folder: Path) -> Run | None:
    if not (folder / RECORD).is_file():
        return None
    try:
        return msgspec.json.decode((folder / RECORD).read_bytes(), type=Run)
    except (ValueError, msgspec.MsgspecError) as error:
        raise XlingError(
            f"{folder / RECORD} is damaged ({error}). Remove {folder}, and run again."
        ) from error


def _step_file(step: int) -> str:
    return f"step-{step}.conll"
