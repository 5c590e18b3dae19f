"""What any process does with one task of a job."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, json

from xling.corpus.document import Document, character_spans, relabel, token_texts
from xling.corpus.sentence import Sentence
from xling.errors import XlingError, unknown
from xling.files import checksum
from xling.inputs.files import Input
from xling.inputs.reading import Chunk
from xling.inputs.records import Batch, Problem
from xling.jobs.job import Job
from xling.jobs.parts import write_part
from xling.jobs.tasks import Task, contents
from xling.languages import UNKNOWN, language_info
from xling.languages.recognition import better_fit
from xling.model.finding import bundled_models

if TYPE_CHECKING:
    from xling.model.tagger import Entity, Tagger

_TAGGED_TOGETHER, _SAMPLE = 500_000, 20_000  # characters


class Result(Struct):
    """What came of a task."""

    key: str = ""
    """A hash of the task's input, the model and the options, if the job can resume."""
    data: bytes | None = b""
    """The rendered output, or the fingerprint of the part that holds it. None if an earlier run saved it."""
    records: int = 0
    entities: int = 0
    problems: list[Problem] = []
    source: str = ""
    """The last file that it draws on."""
    warning: str = ""
    """Something that puts the whole job in doubt."""


class Worker:
    """Turns tasks into results. It can be sent to another process, and loads the model where it is used.

    In a job that can resume, `saved` holds the keys of finished tasks. With `parts`, a folder, the worker
    writes the output of each task there.
    """

    def __init__(self, job: Job, saved: Collection[str] | None = None, parts: Path | None = None) -> None:
        self.job, self.saved, self.parts = job, saved, parts
        self._digest = b"" if saved is None else job.digest()
        self._language_checked = False

    @cached_property
    def tagger(self) -> "Tagger":
        """The job's tagger."""
        tagger = self.job.load_tagger()
        if self._digest and self._digest != self.job.digest():
            raise XlingError(
                f"The model {self.job.model} is not the one that the job began with. Run it again."
            )
        return tagger

    @cached_property
    def labels(self) -> dict[str, str]:
        """The job's new names for types, under the tagger's own spelling of those."""
        known = {label.casefold(): label for label in self.tagger.labels} | {k: k for k in self.tagger.labels}
        labels = {}
        for old, new in self.job.labels.items():
            if not (label := known.get(old) or known.get(old.casefold())):
                raise unknown("entity type", old, self.tagger.labels)
            labels[label] = "O" if new == "o" else new
        return labels

    def __call__(self, task: Task) -> Result:
        result = Result("" if self.saved is None else self._key(task))
        if self.saved and result.key in self.saved:
            return Result(result.key, None)
        rendered = self._rendered(task, result)
        if self.parts:
            result.data = write_part(self.parts / result.key, self.job.format, rendered)
        else:
            result.data = b"".join(rendered)
        return result

    def _key(self, task: Task) -> str:
        """Made from the bytes of the input, so that a finished task is not even parsed again."""
        digest = hashlib.sha256(self._digest + bytes(bool(self.parts)))
        for item in task:
            try:
                if isinstance(item, Input):
                    digest.update(
                        json.encode([item.source, item.in_folder, item.path and checksum(item.path)])
                    )
                elif isinstance(item, Chunk):
                    state = vars(item.reader) | {"input": item.reader.input.source}
                    digest.update(json.encode([type(item.reader).__name__, state, item.line, item.last]))
                    item.data = item.read()
                    digest.update(item.data)
                else:
                    digest.update(json.encode(item, enc_hook=str))
            except (OSError, XlingError) as error:  # it is reported when the task is read
                digest.update(ascii(error).encode())
        return digest.hexdigest()

    def _rendered(self, task: Task, result: Result) -> Iterator[bytes]:
        """The task's output, a little at a time. What it holds is counted in `result`."""
        for batches in self._groups(task, result):
            self._tag(batches)
            if not self._language_checked:
                result.warning, self._language_checked = self._language_warning(batches[0]), True
            for batch in batches:
                result.records += len(batch.texts) - (batch.format == "conll" and batch.texts.count(""))
                result.entities += sum(map(len, batch.entities))
            yield b"".join(self.job.format.render(batch, self.tagger.tokeniser) for batch in batches)

    def _language_warning(self, batch: Batch) -> str:
        sample = " ".join(batch.texts[:1000])[:_SAMPLE]
        if self.job.lang or not (code := better_fit(sample, self.tagger.model.languages)):
            return ""
        language = "another language" if code == UNKNOWN else language_info(code).name
        cure = f"Try --model {code}." if code in bundled_models() else "See 'xling transfer'."
        source = "The text" if batch.source == "-" else batch.source
        return f"{source} seems to be in {language}, which this model does not know. {cure}"

    def _groups(self, task: Task, result: Result) -> Iterator[list[Batch]]:
        group, size = [], 0
        for item in contents(task, self.job.reading):
            result.source = item.source
            if isinstance(item, Problem):
                result.problems.append(item)
                continue
            group.append(item)
            if (size := size + sum(map(len, item.texts))) >= _TAGGED_TOGETHER:
                yield group
                group, size = [], 0
        yield from filter(None, [group])

    def _tag(self, batches: list[Batch]) -> None:
        """Give each batch its entities. The texts of many small files go to the tagger together."""
        tagger, confidence = self.tagger, self.job.confidence
        units = [text for batch in batches if batch.format == "text" for text in batch.texts]
        others = [t for b in batches if b.format != "text" and not b.documents for t in b.texts]
        of_units = iter(tagger.tag_units(units, confidence) if units else ())
        of_others = tagger.tag_many(others, confidence)
        for batch in batches:
            if batch.documents:
                entities = self._tag_documents(batch.documents)
            else:
                entities = list(islice(of_units if batch.format == "text" else of_others, len(batch.texts)))
            batch.entities = [relabel(own, self.labels) for own in entities] if self.labels else entities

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
