"""What an output format is given, and what it consists of."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import json

from xling.jobs.batches import Batch

if TYPE_CHECKING:
    from xling.model.tagger import Entity
    from xling.text.tokeniser import Tokeniser

json_lines = json.Encoder().encode_lines


class Tagged(NamedTuple):
    """A batch with the entities of each of its texts."""

    batch: Batch
    entities: Sequence[Sequence["Entity"]]
    tokeniser: "Tokeniser"

    def records(self) -> Iterator[tuple[int, str, Sequence["Entity"], dict[str, Any]]]:
        """Each record's line, text, entities and fields. CoNLL lines that hold no token are no record."""
        batch = self.batch
        rows = zip(batch.lines, batch.texts, self.entities, batch.fields or repeat({}), strict=False)
        return (row for row in rows if row[1] or batch.format != "conll")


class Output(NamedTuple):
    """A format. Workers render pieces, and one process assembles them, whatever their boundaries."""

    name: str
    render: Callable[[Tagged], bytes]
    assemble: Callable[[Iterable[bytes]], Iterable[bytes]] = iter


def name_counts(tagged: Tagged) -> list[tuple[str, str, int]]:
    """Each distinct name and label with its count. Line ends inside a name do not make it another."""
    counts = Counter((entity.text, entity.label) for entities in tagged.entities for entity in entities)
    return [(" ".join(name.split()), label, count) for (name, label), count in counts.items()]


def commonest(counts: Counter[tuple[str, str]]) -> list[tuple[tuple[str, str], int]]:
    """Names by falling count, and then alphabetically."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
