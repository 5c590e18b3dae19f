"""CoNLL-U, with entities in the MISC column. Tokens are read as written: `del` stays whole."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from xling.corpus.conll import paragraphs
from xling.corpus.document import Document, Offsets, character_spans, token_texts
from xling.corpus.schemes import is_tag, spans_from_tags, tags_from_spans
from xling.corpus.sentence import Span
from xling.errors import input_error

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_CLITICS = re.compile(r"-[lmnst]['’](?=\w)|[-'’]?[^-'’]+")
_TAG_KEYS = ("NE", "name", "NER", "ner")
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}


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


def _fields(line: str) -> list[str]:
    return line.strip().split("\t" if "\t" in line else None)


def _written(whole: Word, words: list[Word]) -> list[Token]:
    """A range's tokens: `fer-ho` is cut into `fer` and `-ho`, as the tokeniser cuts it."""
    pieces = _CLITICS.findall(whole.form)
    if len(pieces) != len(words) or "".join(pieces) != whole.form:
        return [Token(whole.form, whole.misc, words or [whole])]
    miscs = [{"SpaceAfter": "No"}] * (len(pieces) - 1) + [whole.misc]
    return [Token(piece, misc, [word]) for piece, misc, word in zip(pieces, miscs, words, strict=True)]


def surface_tokens(lines: Iterable[str], source: object) -> Iterator[tuple[list[str], list[Token]]]:
    """Each sentence's lines and tokens."""
    for first, run in paragraphs(lines, source):
        groups: list[tuple[Word, list[Word]]] = []
        range_end = 0
        for number, line in enumerate(run, first):
            if line.startswith("#"):
                continue
            fields = _fields(line)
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
            yield run, tokens


def _escaped(spaces: str) -> str:
    return "".join(_ESCAPES.get(c) or (f"\\u{ord(c):04X}" if c.isspace() else c) for c in spaces)


def _unescaped(value: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else _UNESCAPES.get(escape[0], escape[0])

    return re.sub(r"\\(?:u([0-9A-Ca-c][0-9A-Fa-f]{3})|.)", character, value)


def _tag(token: Token, source: object) -> str | None:
    """A token takes the first tag of its words that is not O."""
    miscs = [*(word.misc for word in token.words), token.misc]
    tags = [misc[key] for misc in miscs for key in _TAG_KEYS if key in misc]
    tags += [key for misc in miscs for key, value in misc.items() if not value and is_tag(key)]
    if wrong := [tag for tag in tags if not is_tag(tag)]:
        raise input_error(source, token.words[0].line, f"{wrong[0][:40]!r} is not a tag such as B-LOC.")
    return next((tag for tag in tags if tag != "O"), "O" if tags else None)


def _document(sentences: list[tuple[list[str], list[Token]]], source: object) -> Document:
    parts: list[str] = []
    document, length = Document("", line=sentences[0][1][0].words[0].line, status="unreviewed"), 0
    document.sentences = []
    for lines, tokens in sentences:
        offsets = []
        for token in tokens:
            misc = token.misc
            before = _unescaped(misc.get("SpacesBefore", ""))
            form = _unescaped(misc["SpacesInToken"]) if misc.get("SpacesInToken") else token.form
            spaced = misc.get("SpaceAfter") != "No" and token is not sentences[-1][1][-1]
            parts.append(before + form + _unescaped(misc.get("SpacesAfter", " " * spaced)))
            offsets.append((length + len(before), length + len(before) + len(form)))
            length += len(parts[-1])
        tags = [_tag(token, source) for token in tokens]
        if any(tags):
            document.status = "gold"
        document.spans += character_spans(spans_from_tags([tag or "O" for tag in tags]), offsets)
        document.sentences.append(offsets)
        document.lines += [*lines, ""]
    document.text = "".join(parts)
    if len(sentences) == 1 and any(token.words[0].upos != "_" for token in tokens):
        document.columns = [[token.words[0].upos for token in tokens]]
    return document


def read_conllu(lines: Iterable[str], source: object) -> Iterator[Document]:
    """A document for each `# newpar`, or for each sentence of a file that marks no paragraphs.

    One that has no tags at all, not even O, is unreviewed.
    """
    paragraph: list[tuple[list[str], list[Token]]] = []
    inside = False
    for run, tokens in surface_tokens(lines, source):
        marks = {line[1:].lstrip()[:6] for line in run if line.startswith("#")} & {"newpar", "newdoc"}
        if paragraph and (marks or not inside):
            yield _document(paragraph, source)
            paragraph = []
        inside = "newpar" in marks if marks else inside
        paragraph.append((run, tokens))
    if paragraph:
        yield _document(paragraph, source)


def conllu_text(document: Document, aligned: list[tuple[Offsets, list[Span]]]) -> str:
    """A paragraph from which the text can be rebuilt exactly, with UDPipe's keys for unusual spacing."""
    text, lines = document.text, ["# newpar"] if aligned else []
    following = iter([*(start for tokens, _ in aligned for start, _ in tokens), len(text)])
    lead, last_end = text[: next(following)], aligned[-1][0][-1][1] if aligned else 0
    for tokens, spans in aligned:
        lines.append("# text = " + " ".join(text[tokens[0][0] : tokens[-1][1]].split()))
        rows = zip(tokens, token_texts(text, tokens), tags_from_spans(spans, len(tokens)), strict=True)
        for number, ((start, end), form, tag) in enumerate(rows, 1):
            gap, misc = text[end : next(following)], f"NE={tag}"
            if lead:
                misc, lead = f"{misc}|SpacesBefore={_escaped(lead)}", ""
            if form != text[start:end]:
                misc += f"|SpacesInToken={_escaped(text[start:end])}"
            if gap != ("" if end == last_end else " "):
                misc += f"|SpacesAfter={_escaped(gap)}" if gap else "|SpaceAfter=No"
            lines.append(f"{number}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}")
        lines.append("")
    return "\n".join([*lines, ""])


def retagged_conllu(lines: list[str], sentence_spans: Iterable[list[Span]]) -> str:
    """A document's own lines, with these entities in place of any that they had."""
    lines = list(lines)
    for (_, tokens), spans in zip(list(surface_tokens(lines, "")), sentence_spans, strict=True):
        for token, tag in zip(tokens, tags_from_spans(spans, len(tokens)), strict=True):
            for word in token.words:
                *fields, misc = _fields(lines[word.line - 1])
                kept = [
                    e
                    for e in misc.split("|")
                    if e.partition("=")[0] not in ("_", *_TAG_KEYS) and not is_tag(e)
                ]
                lines[word.line - 1] = "\t".join([*fields, "|".join([*kept, f"NE={tag}"])])
                tag = tag.replace("B-", "I-", 1)
    return "".join(f"{line}\n" for line in lines)
