"""Tags to spans and back, in BIO, IOB1, BIOES and BILOU."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from xling.corpus.sentence import Span
from xling.errors import XlingError, unknown

SCHEMES = {
    "BIO": ("B", "B", "I"),
    "IOB1": ("I", "I", "I"),
    "BIOES": ("S", "B", "E"),
    "BILOU": ("U", "B", "L"),
}
"""Each scheme's prefixes for a lone token, a first token and a last token."""


def is_tag(value: str) -> bool:
    """Whether `value` is `O`, or a prefix and a type such as `B-LOC`."""
    return value in ("O", "o") or (len(value) > 2 and value[0] in "BIESLUbieslu" and value[1] in "-_")


@lru_cache(4096)
def _parse(tag: str) -> tuple[str, bool, bool]:
    """A tag's type (empty for O), whether it must open an entity, and whether it closes one."""
    if not is_tag(tag):
        raise XlingError(f"{tag[:40]!r} is not a tag. Expected O, or a prefix and a type such as B-LOC.")
    prefix = tag[0].upper()
    return (tag[2:] if tag[0].isupper() else tag[2:].upper()), prefix in "BSU", prefix in "ELSU"


def spans_from_tags(tags: Sequence[str]) -> list[Span]:
    """Read any scheme. As in conlleval, `I-X` opens an entity unless one of type X is open."""
    spans = []
    start, end, current = 0, 0, ""
    for position, tag in enumerate(tags):
        if tag == "O":
            continue
        label, opens, closes = _parse(tag)
        if opens or label != current or position != end:
            if current:
                spans.append(Span(start, end, current))
            start, current = position, label
        end = position + 1
        if closes:
            spans.append(Span(start, end, current))
            current = ""
    if current:
        spans.append(Span(start, end, current))
    return spans


def tags_from_spans(spans: Iterable[Span], length: int, scheme: str = "BIO") -> list[str]:
    """One tag for each of `length` tokens. The spans are in order and do not overlap."""
    if scheme not in SCHEMES:
        raise unknown("tag scheme", scheme, SCHEMES)
    lone, first, last = SCHEMES[scheme]
    tags = ["O"] * length
    for span in spans:
        start, end, label = span.start, span.end, span.label
        tags[start:end] = [f"I-{label}"] * (end - start)
        tags[end - 1] = f"{last}-{label}"
        tags[start] = f"{lone if end - start == 1 else first}-{label}"
        if scheme == "IOB1" and start and tags[start - 1][2:] == label:
            tags[start] = f"B-{label}"
    return tags
