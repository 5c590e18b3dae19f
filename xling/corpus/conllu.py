"""CoNLL-U, with entities in the MISC column. Tokens are read as written: `del` stays whole."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from xling.corpus.conll import paragraphs
from xling.errors import input_error

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_CLITICS = re.compile(r"-[lmnst]['’](?=\w)|[-'’]?[^-'’]+")


class Word(NamedTuple):
    """What xling uses of one line."""

    line: int
    form: str
    upos: str
    xpos: str
    misc: dict[str, str]


class Token(NamedTuple):
    """A written token, its own MISC entries, and the syntactic words that it stands for."""

    form: str
    misc: dict[str, str]
    words: list[Word]


def _written(whole: Word, words: list[Word]) -> list[Token]:
    """A range's tokens: `fer-ho` is cut into `fer` and `-ho`, as the tokeniser cuts it."""
    pieces = _CLITICS.findall(whole.form)
    if len(pieces) != len(words) or "".join(pieces) != whole.form:
        return [Token(whole.form, whole.misc, words or [whole])]
    miscs = [{"SpaceAfter": "No"}] * (len(pieces) - 1) + [whole.misc]
    return [Token(piece, misc, [word]) for piece, misc, word in zip(pieces, miscs, words, strict=True)]


def surface_tokens(lines: Iterable[str], source: object) -> Iterator[tuple[list[str], list[Token]]]:
    """Each sentence's comments and tokens."""
    for first, run in paragraphs(lines, source):
        groups: list[tuple[Word, list[Word]]] = []
        range_end = 0
        for number, line in enumerate(run, first):
            if line.startswith("#"):
                continue
            fields = line.strip().split("\t") if "\t" in line else line.split()
            if len(fields) != 10 or not (index := _ID.fullmatch(fields[0])) or not fields[1].strip():
                message = f"expected CoNLL-U's ten columns, a number and a word first: {line[:60]!r}."
                raise input_error(source, number, message)
            misc = dict(entry.partition("=")[::2] for entry in fields[9].split("|"))
            word = Word(number, fields[1], fields[3], fields[4], misc)
            if index[2] == "-":
                groups.append((word, []))
                range_end = int(index[3])
            elif not index[2] and groups and int(index[1]) <= range_end:
                groups[-1][1].append(word)
            elif not index[2]:
                groups.append((word, []))
        if groups:
            tokens = [token for group in groups for token in _written(*group)]
            yield [line for line in run if line.startswith("#")], tokens
