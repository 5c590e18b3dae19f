"""CoNLL columns: a token a line, its tag last, and a blank line after each sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

from xling.corpus.columns import find_layout, tag_column
from xling.corpus.document import Document, from_sentence
from xling.corpus.schemes import is_tag, spans_from_tags, tags_from_spans
from xling.corpus.sentence import Sentence, Span
from xling.errors import XlingError, input_error

MAX_SENTENCE_LINES = 1_000_000
_SAMPLED_BLOCKS = 200

_COMMENT = re.compile(r"#\s*(?:[\w. ]+ = |newdoc\b|newpar\b)")
_HEADER = re.compile(
    r"\s*(?:(?:\w*id|index|n|#)\s+)*(?:tokens?|words?|form)"
    r"(?:\s+\S+)*\s+(?:tags?|labels?|ner|ner_tags?|ne|predicted)\s*",
    re.I,
)


class Block(NamedTuple):
    """Consecutive lines of a file: one sentence, or one line that holds no token and so has no columns."""

    line: int
    lines: list[str]
    columns: list[Sequence[str]]

    def spans(self, source: object, column: int = -1) -> list[Span]:
        """The entities that a column of tags marks."""
        tags = self.columns[column]
        try:
            return spans_from_tags(tags)
        except XlingError as error:
            row = next(row for row, tag in enumerate(tags) if not is_tag(tag))
            raise input_error(source, self.line + row, str(error)) from None


def paragraphs(lines: Iterable[str], source: object) -> Iterator[tuple[int, list[str]]]:
    """Each run of non-blank lines, with the number of its first line."""
    run: list[str] = []
    number = 0
    for number, line in enumerate(lines, 1):
        if line and not line.isspace():
            run.append(line)
            if len(run) > MAX_SENTENCE_LINES:
                message = f"{MAX_SENTENCE_LINES:,} lines without a blank one. Put one after each sentence."
                raise input_error(source, number, message)
        elif run:
            yield number - len(run), run
            run = []
    if run:
        yield number + 1 - len(run), run


def _holds_no_token(line: str) -> bool:
    return line.lstrip()[:10].upper() == "-DOCSTART-" or bool(_COMMENT.match(line))


def _opening_comments(run: list[str]) -> int:
    """How many lines before a sentence's first tag are remarks that start with a hash, in any form."""
    count = 0
    while count < len(run) and run[count][:2] in ("# ", "#\t") and not any(map(is_tag, run[count].split())):
        count += 1
    return count if count < len(run) and any(map(is_tag, run[count].split()[1:])) else 0


def _fields(line: str) -> list[str]:
    """Only tabs separate the columns of a line that has one, so its token may hold spaces."""
    return [field.strip() for field in line.split("\t" if "\t" in line.strip() else " ") if field.strip()]


def read_columns(lines: Iterable[str], source: object) -> Iterator[Block]:
    """Split a file into sentences whose lines all have as many columns as its first token has."""
    width = 0
    for first, run in paragraphs(lines, source):
        if not width and _HEADER.fullmatch(run[0]):
            yield Block(first, [run.pop(0)], [])
            first += 1
        if comments := _opening_comments(run):
            yield from (Block(first + row, [line], []) for row, line in enumerate(run[:comments]))
            first, run = first + comments, run[comments:]
        joined = "".join(run)
        plain = "#" not in joined and "-DOCSTART-" not in joined and "-docstart-" not in joined
        for skipped, part in [(False, run)] if plain else groupby(run, _holds_no_token):
            own = list(part)
            if skipped:
                yield from (Block(first + row, [line], []) for row, line in enumerate(own))
            elif own:
                width = width or len(_fields(own[0]))
                yield Block(first, own, _columns(own, width, source, first))
            first += len(own)


def _columns(lines: list[str], width: int, source: object, first: int) -> list[Sequence[str]]:
    rows = list(map(str.split, lines))
    if set(map(len, rows)) != {width}:
        for row, line in enumerate(lines):
            if len(rows[row]) != width:
                rows[row] = _fields(line)
            if len(rows[row]) != width:
                message = f"{len(rows[row])} columns in {line[:60]!r}, but the first token has {width}."
                raise input_error(source, first + row, f"{message} Separate columns with tabs or spaces.")
    return list(zip(*rows, strict=True))


def read_conll(lines: Iterable[str], source: object, column: int | None = None) -> Iterator[Sentence]:
    """Labelled sentences. Columns between the word and the tag are kept in `Sentence.columns`.

    `column` is that of the tags, from 1, if the user states it.
    """
    if not (blocks := [block for block in read_columns(lines, source) if block.columns]):
        return
    if len(blocks[0].columns) == 1:
        message = f"expected a token and its tag, with a tab or space between: {blocks[0].lines[0][:60]!r}."
        raise input_error(source, blocks[0].line, message)
    sentences = [block.columns for block in blocks]
    layout = find_layout(sentences)
    tags = tag_column(sentences, layout, source, column)
    for block in blocks:
        extra = list(map(list, block.columns[layout.words + 1 : tags]))
        yield Sentence(layout.tokens(block.columns), block.spans(source, tags), extra)


def conll_text(sentence: Sentence, scheme: str = "BIO") -> str:
    """A sentence's lines and the blank line after them. Spaces separate columns unless a value holds one."""
    tags = tags_from_spans(sentence.spans, len(sentence.tokens), scheme)
    columns = sentence.tokens, *sentence.columns, tags
    separator = "\t" if any(" " in "".join(column) for column in columns) else " "
    return "\n".join(map(separator.join, zip(*columns, strict=True))) + "\n\n"


def read_tokens(lines: Iterable[str], source: object) -> Iterator[Document]:
    """Sentences to be tagged, with or without tags of their own. Other lines are documents with no text."""
    blocks = read_columns(lines, source)
    sample = list(islice(blocks, _SAMPLED_BLOCKS))
    sentences = [block.columns for block in sample if block.columns]
    layout = find_layout(sentences) if sentences else None
    for block in chain(sample, blocks):
        document = Document("", sentences=[], line=block.line)
        if block.columns:
            layout = layout or find_layout([block.columns])
            extra = list(map(list, block.columns[layout.words + 1 :]))
            if extra and all(map(is_tag, extra[-1])):
                extra.pop()
            document = from_sentence(Sentence(layout.tokens(block.columns), columns=extra), block.line)
        document.lines = block.lines
        yield document


def retagged_conll(lines: list[str], sentence_spans: Iterable[list[Span]]) -> str:
    """The lines of a document from `read_tokens`, with BIO tags as one more column."""
    tags = [tag for spans in sentence_spans for tag in tags_from_spans(spans, len(lines))]
    if not tags and lines[0].startswith("#") and not _HEADER.fullmatch(lines[0]):
        return lines[0] + "\n"
    tags = tags or ["O" if _holds_no_token(lines[0]) else "predicted"]
    rows = zip(map(str.rstrip, lines), tags, strict=True)
    return "".join([f"{line}\t{tag}\n" if "\t" in line else f"{line} {tag}\n" for line, tag in rows]) + "\n"
