"""What a tagging job is, and what any process does with one of its tasks."""

import hashlib
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct, json

import xling
from xling.corpus.document import Document, character_spans, relabel, token_texts
from xling.corpus.sentence import Sentence
from xling.errors import XlingError
from xling.files import checksum
from xling.jobs.batches import Batch, Problem, Reading
from xling.jobs.outputs import OUTPUTS
from xling.jobs.tagged import Output, Tagged
from xling.jobs.tasks import Task, contents

if TYPE_CHECKING:
    from xling.model.tagger import Entity, Tagger


def load_tagger(
    model: str | Path,
    lang: str | None = None,
    names: dict[str, str] | None = None,
    templates: Path | None = None,
) -> "Tagger":
    """A tagger, after loading the user's feature templates if the model needs some."""
    from xling.features.user_templates import load_templates
    from xling.model.folder import load_model
    from xling.model.tagger import Tagger

    if templates:
        load_templates(templates)
    return Tagger(load_model(model), lang, names=names)


def model_checksum(model: str | Path) -> str:
    """A hash that changes with the model, without loading it: the manifest holds its files' checksums."""
    from xling.model.folder import MANIFEST, find_model

    return checksum(find_model(model) / MANIFEST)


class Job(Struct, frozen=True):
    """Everything that decides a job's output, apart from its inputs."""

    model: str | Path = "ca"
    lang: str | None = None
    output: Output = OUTPUTS["jsonl"]
    reading: Reading = Reading()
    confidence: bool = False
    names: dict[str, str] = {}
    """Known names and their labels."""
    labels: dict[str, str] = {}
    """New names for the model's types. `O` drops one."""
    templates: Path | None = None


class Piece(NamedTuple):
    """A task's result. `data` is None if an earlier run saved it under `key`."""

    key: str
    data: bytes | None
    records: int
    entities: int
    problems: list[Problem]
    source: str
    """The last file that it draws on."""


class Worker:
    """Turns tasks into pieces. It can be sent to another process, and loads the model where it is used.

    In a job that can resume, `digest` is the `model_checksum` and `saved` holds the keys of finished pieces.
    """

    def __init__(self, job: Job, digest: str | None = None, saved: Collection[str] = ()) -> None:
        self.job, self.digest, self.saved = job, digest, saved
        templates = job.templates and checksum(job.templates)
        settings = [job.lang, job.output.name, job.confidence, job.names, job.labels, templates]
        self._settings = hashlib.sha256(json.encode([xling.__version__, digest, *settings])).digest()

    @cached_property
    def tagger(self) -> "Tagger":
        """The job's tagger."""
        tagger = load_tagger(self.job.model, self.job.lang, self.job.names, self.job.templates)
        if self.digest and self.digest != model_checksum(self.job.model):
            raise XlingError(
                f"The model {self.job.model} is not the one that the job began with. Run it again."
            )
        return tagger

    def __call__(self, task: Task) -> Piece:
        parts = list(contents(task, self.job.reading))
        batches = [part for part in parts if isinstance(part, Batch)]
        problems = [part for part in parts if isinstance(part, Problem)]
        key = hashlib.sha256(self._settings + json.encode(batches)).hexdigest() if self.digest else ""
        records = sum(len(b.texts) - (b.format == "conll" and b.texts.count("")) for b in batches)
        piece = Piece(key, None, records, 0, problems, batches[-1].source if batches else "")
        if key in self.saved:
            return piece
        tagged = [
            Tagged(*both, self.tagger.tokeniser) for both in zip(batches, self._tag(batches), strict=True)
        ]
        entities = sum(sum(map(len, each.entities)) for each in tagged)
        return piece._replace(data=b"".join(map(self.job.output.render, tagged)), entities=entities)

    def _tag(self, batches: list[Batch]) -> list[list[list["Entity"]]]:
        """The entities of each text of each batch. Units of many small files go to the tagger together."""
        tagger, confidence = self.tagger, self.job.confidence
        units = [text for batch in batches if batch.format == "text" for text in batch.texts]
        of_units = iter(tagger.tag_units(units, confidence) if units else ())
        found = []
        for batch in batches:
            if batch.format == "text":
                entities = list(islice(of_units, len(batch.texts)))
            elif batch.documents:
                entities = self._tag_documents(batch.documents)
            else:
                entities = list(tagger.tag_many(batch.texts, confidence))
            found.append([relabel(own, self.job.labels) for own in entities] if self.job.labels else entities)
        return found

    def _tag_documents(self, documents: Sequence[Document]) -> list[list["Entity"]]:
        """Documents keep the tokens that they came with."""
        from xling.model.tagger import Entity

        tagger, confidence = self.tagger, self.job.confidence
        sentences = [
            Sentence(token_texts(d.text, own), columns=d.columns)
            for d in documents
            for own in d.sentences or ()
        ]
        predicted = iter(tagger.predict(sentences, confidence))
        raw = iter(tagger.tag_many([d.text for d in documents if d.sentences is None], confidence))
        return [
            next(raw)
            if d.sentences is None
            else [
                Entity(span.start, span.end, d.text[span.start : span.end], span.label, span.confidence)
                for tokens in d.sentences
                for span in character_spans(next(predicted), tokens)
            ]
            for d in documents
        ]
