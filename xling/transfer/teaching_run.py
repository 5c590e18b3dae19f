"""`xling bootstrap --teacher` and `--labels`: from names of files to a saved model."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from xling.dictionary.reading import BUNDLED_DICTIONARIES, read_dictionary
from xling.errors import XlingError
from xling.evaluation.significance import Difference, count_matrix, paired_test
from xling.files import atomic_folder, atomic_text, refuse_overwriting_inputs
from xling.learners.provenance import record_scores, record_step
from xling.model.folder import check_destination, different_model, load_model, save_model
from xling.model.tagger import Tagger
from xling.progress import Progress, silent
from xling.representations.texts import text_files
from xling.transfer.induction import SPANISH_DATA
from xling.transfer.run_inputs import read_run_data
from xling.transfer.sampling import overlap_test
from xling.transfer.teacher_labels import Labels, encode_labels
from xling.transfer.teaching import TeachingSettings, ask_teacher, learn_opinion, read_opinion, teacher_corpus

LABELS = "teacher-labels.jsonl.xz"


class Taught(NamedTuple):
    """What a run learned from and, with dev data, the typed F1 before and after."""

    sentences: int
    scores: tuple[float, float] | None = None
    difference: Difference | None = None


def teach(
    text: Sequence[str],
    model: str | Path,
    output: Path,
    settings: TeachingSettings | None = None,
    *,
    labels: Path | None = None,
    labelled: Sequence[str] = (),
    dev: str | None = None,
    exclude: Sequence[str] = (),
    encoding: str | None = None,
    force: bool = False,
    progress: Progress = silent,
) -> Taught:
    """Teach `model` with a teacher's labels on raw `text`, or with those in the file `labels`.

    The teacher learns from `labelled`, by default AnCora-es. A result that is worse on `dev` is not kept.
    """
    settings, paths, start = settings or TeachingSettings(), text_files(text), load_model(model)
    if not labels and not labelled:
        if start.source != "es":
            raise XlingError(f"The teacher needs labelled data in {start.source}. Name it with --labelled.")
        labelled = [SPANISH_DATA]
    refuse_overwriting_inputs(output, [*paths, labels])
    data = read_run_data(start, labelled, dev, exclude, output, encoding)
    present = check_destination(output, [LABELS])
    rows: list[Labels] = []
    if labels:
        overlaps = overlap_test(data.held_out)
        read = read_opinion(labels, start, paths, settings.sure, encoding, progress)
        opinion, origin = [sentence for sentence in read if not overlaps(sentence.tokens)], labels.name
    else:
        pair = f"{start.source}-{start.language}"
        dictionary = read_dictionary(pair) if pair in BUNDLED_DICTIONARIES else None
        corpus = teacher_corpus(start, data.labelled, dictionary)
        opinion, rows = ask_teacher(start, paths, corpus, settings, data.held_out, encoding, progress)
        origin = f"{Path(settings.teacher.encoder).name}, fine-tuned on the labelled data"
    result = learn_opinion(start, opinion, data.labelled, settings, None, progress)
    of_text = f" of {', '.join(path.name for path in paths)}" * bool(paths)
    result.card = structs.replace(result.card, notes=[])
    record_step(
        result, f"Taught with {len(opinion):,} sentences{of_text}, model-labelled by {origin}.", labelled
    )

    taught = Taught(len(opinion))
    if dev:
        gold = [sentence.spans for sentence in data.dev]
        old, new = (Tagger(one).predict(data.dev) for one in (start, result))
        before = record_scores(start, Path(dev).name, data.dev, old).typed.f1
        after = record_scores(result, Path(dev).name, data.dev, new).typed.f1
        difference = paired_test(count_matrix(gold, old), count_matrix(gold, new))
        taught = Taught(len(opinion), (before, after), difference)
        result = result if after >= before else start
    with atomic_folder(output) as draft:
        save_model(result, draft)
        if present not in (None, result.digest) and not force:
            raise different_model(output)
        if rows:
            with atomic_text(draft / LABELS) as file:
                file.write(encode_labels(rows).decode())
        check_destination(output, [LABELS])  # again, after a long run
    return taught
