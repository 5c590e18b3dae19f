"""A text with entities at character offsets: what every labelled format is read into and written from."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from xling.corpus.sentence import Sentence, Span
from xling.errors import XlingError

Offsets = list[tuple[int, int]]
"""Where each token of a sentence starts and ends."""

Status = Literal["gold", "reviewed", "unreviewed", "skipped", "rejected"]
"""`gold` comes from a corpus, and `reviewed` from an annotation tool. Predictions are `unreviewed`."""

_SPACED_ABBREVIATION = re.compile(r"(?<=[A-Z])\.\s+(?=[A-Z]+\.?$)")
"""The gap in `EE. UU.`, which is one token."""


class Document(Struct):
    """One labelled text of a file. Offsets count code points of `text`."""

    text: str
    spans: list[Span] = []
    sentences: list[Offsets] | None = None
    """The tokens, if the file gives them."""
    line: int = 0
    status: Status = "gold"
    fields: dict[str, Any] = {}
    """The record's other JSON fields."""
    columns: list[list[str]] = []
    """The extra columns of a document that is one sentence."""
    lines: list[str] = []
    """The CoNLL or CoNLL-U lines that it was read from."""
    partial: bool = False
    """Only `spans` were judged: the other tokens may be names too."""
    marked_labels: frozenset[str] | None = None
    """The only types that were looked for, if the file says."""


def character_spans(spans: Iterable[Span], tokens: Offsets) -> list[Span]:
    """Spans over tokens as spans over characters."""
    return [Span(tokens[s.start][0], tokens[s.end - 1][1], s.label, s.confidence) for s in spans]


def from_sentence(sentence: Sentence, line: int = 0) -> Document:
    """A document whose text is the tokens with a space between each two."""
    end = -1
    tokens = [(end + 1, end := end + 1 + len(token)) for token in sentence.tokens]
    spans = character_spans(sentence.spans, tokens)
    return Document(" ".join(sentence.tokens), spans, [tokens], line, columns=sentence.columns)


class Notes:
    """Counts what had to be changed or left out, with the first few places of each kind."""

    SHOWN = 3

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.places: dict[str, list[str]] = {}

    def add(self, kind: str, place: int | str, text: str | None = None) -> None:
        """Count one case, at a line or file. `kind` is a heading, such as `skipped tasks left out`."""
        self.counts[kind] += 1
        if self.counts[kind] <= self.SHOWN:
            where = f"line {place}" if isinstance(place, int) else place
            self.places.setdefault(kind, []).append(where + (f" {text[:40]!r}" if text else ""))

    def messages(self, source: object) -> Iterator[str]:
        """A line for each kind."""
        for kind, count in self.counts.items():
            places = ", ".join(self.places[kind]) + (", …" if count > self.SHOWN else "")
            yield f"{source}: {kind}: {count:,} ({places})"


def flat_spans(document: Document, notes: Notes) -> list[Span]:
    """The spans that tags can express: in order, without spaces at their edges, and without overlaps."""
    text, kept = document.text, []
    taken = bytearray(len(text))
    for span in sorted(dict.fromkeys(document.spans), key=lambda span: (span.start - span.end, span.start)):
        name = text[span.start : span.end]
        start, end = span.end - len(name.lstrip()), span.start + len(name.rstrip())
        if start >= end:
            notes.add("empty spans left out", document.line)
        elif taken.find(1, start, end) >= 0:
            notes.add("spans left out as they overlap a longer one", document.line, name)
        else:
            if end - start < len(name):
                notes.add("spans trimmed of spaces", document.line, name)
            taken[start:end] = b"\1" * (end - start)
            kept.append(replace(span, start=start, end=end))
    return sorted(kept, key=lambda span: span.start)


def _cut(token: tuple[int, int], edges: Sequence[int], text: str) -> Iterator[tuple[int, int]]:
    start, end = token
    inner = edges[bisect_left(edges, start + 1) : bisect_left(edges, end)]
    for left, right in pairwise([start, *inner, end]):
        if piece := text[left:right].strip():
            first = text.index(piece, left)
            yield first, first + len(piece)


def _token_range(span: Span, tokens: Offsets) -> tuple[int, int]:
    """The tokens that start inside a span."""
    return bisect_left(tokens, (span.start, 0)), bisect_left(tokens, (span.end, 0))


def _fits(span: Span, tokens: Offsets) -> bool:
    """Whether a span starts and ends where tokens do."""
    first, end = _token_range(span, tokens)
    return first < end and (tokens[first][0], tokens[end - 1][1]) == (span.start, span.end)


def align(document: Document, sentences: list[Offsets], notes: Notes) -> list[tuple[Offsets, list[Span]]]:
    """Each sentence's tokens, and its entities as spans over them.

    A token is cut where a span starts or ends inside it, and sentences that a span crosses are joined.
    """
    spans, text = flat_spans(document, notes), document.text
    tokens = list(chain.from_iterable(sentences))
    if astray := [span for span in spans if not _fits(span, tokens)]:
        for span in astray:
            notes.add(
                "spans off token boundaries, where tokens were cut",
                document.line,
                text[span.start : span.end],
            )
        edges = sorted({edge for span in astray for edge in (span.start, span.end)})
        tokens = [piece for token in tokens for piece in _cut(token, edges, text)]

    placed = []
    for span in spans:
        first, end = _token_range(span, tokens)
        if first < end:
            placed.append(Span(first, end, span.label, span.confidence))
        else:
            notes.add("spans left out as they hold no token", document.line, text[span.start : span.end])
    breaks = {bisect_left(tokens, (sentence[0][0], 0)) for sentence in sentences if sentence} | {len(tokens)}
    breaks.difference_update(inner for span in placed for inner in range(span.start + 1, span.end))
    firsts = [span.start for span in placed]
    aligned = []
    for first, end in pairwise(sorted(breaks)):
        own = placed[bisect_left(firsts, first) : bisect_left(firsts, end)]
        aligned.append(
            (tokens[first:end], [replace(s, start=s.start - first, end=s.end - first) for s in own])
        )
    return aligned


def token_texts(text: str, tokens: Offsets) -> list[str]:
    """The tokens as strings. One that a line end cut, such as `Barce-` `lona`, is made whole."""
    words = [text[start:end] for start, end in tokens]
    if (whole := "".join(words)).isprintable() and ". " not in whole:
        return words
    return [word if word.isprintable() and ". " not in word else _mended(word) for word in words]


def _mended(word: str) -> str:
    word = _SPACED_ABBREVIATION.sub(".", word)
    *cut, last = word.split()
    return "".join(part.removesuffix("-") for part in cut) + last if len(word.splitlines()) > 1 else word


def parse_label_map(pairs: Iterable[str]) -> dict[str, str]:
    """Read `OLD=NEW` pairs, given one by one or with commas between."""
    labels = {}
    for pair in (part for given in pairs for part in given.split(",")):
        old, _, new = map(str.strip, pair.partition("="))
        if not old or not new:
            raise XlingError(f"{pair!r} is not a label mapping. Write PERSON=PER, or DATE=O to drop a type.")
        labels[old] = new
    return labels


def relabel(spans: Iterable[Any], labels: Mapping[str, str]) -> list[Any]:
    """Rename the types of spans or entities. Those mapped to `O` are dropped."""
    renamed = (replace(span, label=labels.get(span.label, span.label)) for span in spans)
    return [span for span in renamed if span.label != "O"]
