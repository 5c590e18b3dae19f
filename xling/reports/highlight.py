"""Tagged text for a terminal."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import json
from rich.text import Text

from xling.jobs.tagged import Output, Tagged
from xling.reports.terminal import printable, results

if TYPE_CHECKING:
    from xling.model.tagger import Entity

_HUES = {"PER": 35, "LOC": 130, "ORG": 205, "MISC": 290}
_COLOURS = ["red", "yellow", "green", "cyan", "blue", "magenta"]


def hue(label: str) -> int:
    """A label's place on the colour wheel, the same in every report."""
    return _HUES.get(label, zlib.crc32(label.encode()) % 360)


def _style(label: str) -> str:
    """The nearest of the six colours that every terminal has."""
    return f"black on bright_{_COLOURS[round(hue(label) / 60) % 6]}"


def highlighted(text: str, entities: Sequence["Entity"]) -> Text:
    """A text with each entity on its label's colour, followed by the label."""
    shown, position = Text(), 0
    for entity in entities:
        confidence = entity.confidence
        label = entity.label if confidence is None else f"{entity.label} {confidence:.2f}"
        shown.append(printable(text[position : entity.start]))
        shown.append(printable(f"[{entity.text} "), _style(entity.label))
        shown.append(printable(label), f"bold {_style(entity.label)}").append("]", _style(entity.label))
        position = entity.end
    return shown.append(printable(text[position:]))


def _captured(text: Text) -> str:
    with results.capture() as capture:
        results.print(text, soft_wrap=True)
    return capture.get()


def _piece(tagged: Tagged) -> bytes:
    body = "".join(_captured(highlighted(text, entities)) for _, text, entities, _ in tagged.records())
    return json.encode([tagged.batch.source, body]) + b"\n"


def _with_headings(pieces: Iterable[bytes]) -> Iterator[bytes]:
    current = "-"
    for piece in pieces:
        for source, body in json.Decoder().decode_lines(piece):
            heading = "" if source == current else _captured(Text(printable(source), "bold underline"))
            current = source
            yield (heading + body).encode()


HIGHLIGHT = Output("highlight", _piece, _with_headings)
