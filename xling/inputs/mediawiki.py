"""The prose of the articles in a MediaWiki XML dump."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import Any
from xml.etree.ElementTree import ParseError, XMLPullParser

from xling.errors import input_error
from xling.inputs.files import Input
from xling.inputs.records import Batch, LineReader, Problem, Reading, Record, batches
from xling.text.decoding import lines_of

LONGEST_ARTICLE = 2_100_000
"""Characters, which is MediaWiki's own limit. A longer page is skipped."""
MOST_UNCLOSED = 50
"""A page with more brackets or tags than this left open is skipped: parsing it takes quadratic time."""
DEEPEST_XML = 20

_DUMP_START = re.compile(r"<mediawiki\b")
_NAMESPACE = re.compile(r"<namespace\b[^<>]*>([^<>]+)</namespace>")
_SISTER = re.compile(r"\s*(?:wik[it]\w*|commons|species|meta|voy|doi|[bcdmnqsvw])\s*:(?:[a-z]{2,3}:)?", re.I)
_INLINE_TAGS = re.compile("abbr|b|big|blockquote|cite|em|font|i|p|q|small|span|strong|sub|sup|u")
_NOT_ARTICLE = re.compile(
    r"\s*(?:[a-z-]{2,12}|File|Image|Category)\s*:|.*\.(?i:jpe?g|png|svg|gif|tiff?|og[gv]|webm|pdf)\s*$"
)
# The patterns that search whole pages start each branch with a literal, so that `re` skips ahead quickly.
_MARKUP = re.compile(r"\{|\}|\||\[\[|\]\]|</?[a-zA-Z!]|__[A-Z]|==")
_LIST_MARKS = tuple("*#:;!")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)]*$")
_HOLE = re.compile(r" ?\([ ,;]*\)| (?=[,.;:](?: |$))|(?<=\()[ ,;]+")
_SIGN_OF_HOLE = re.compile(r"\([ ,;)]|\.(?<= \.)|,(?<= ,)|;(?<= ;)|:(?<= :)")
_OPEN_OR_CLOSE = [*map(re.compile, [r"[{}]", r"[][]", r"<!--|-->", r"<(?!br\b)[a-zA-Z]|</|/>"])]
_CLOSERS = {"}", "]", "-->", "</", "/>"}


class DumpReader(LineReader):
    """Reads each paragraph of each article's last revision, with the line on which its page starts."""

    def __init__(self, input: Input, reading: Reading, opening: str) -> None:
        super().__init__(input, reading, opening)
        self.namespaces = sorted(unescape(name).lower() for name in _NAMESPACE.findall(opening))

    def cut(self, data: bytes, paused: bool) -> int:
        end = data.rfind(b"</page>")
        return end + len(b"</page>") if end >= 0 else 0

    def parse(self, text: str, first_line: int, last: bool) -> Iterator[Batch | Problem]:
        root = "" if _DUMP_START.search(text, 0, 2000) else "<mediawiki>"
        lines = lines_of([root + text + ("" if last else "</mediawiki>")])
        records = _paragraphs(enumerate(lines, first_line), set(self.namespaces), self.input.name)
        return batches(records if text or last else (), self.input.source, "text")


def _paragraphs(lines: Iterable[tuple[int, str]], namespaces: set[str], source: str) -> Iterator[Record]:
    parser: Any = XMLPullParser(("start", "end"))
    page: dict[str, str] = {}
    open_elements = []
    number = start = 0
    try:
        for number, line in lines:
            parser.feed(line + "\n")
            for event, element in parser.read_events():
                name = element.tag.rpartition("}")[2]
                if event == "start":
                    open_elements.append(element)
                    if len(open_elements) > DEEPEST_XML:
                        raise input_error(source, number, f"the XML is nested more than {DEEPEST_XML} deep.")
                    if name == "page":
                        page, start = {}, number
                    continue
                open_elements.pop()
                if name in ("title", "ns", "redirect", "model", "text"):
                    page[name] = element.text or ""
                elif name == "page" and _is_article(page, namespaces):
                    yield from (Record(text, start) for text in prose(page.get("text", ""), namespaces))
                if open_elements:
                    open_elements[-1].remove(element)
        parser.close()
    except ParseError as error:
        raise input_error(
            source, number, f"this MediaWiki dump is damaged or cut short ({str(error).partition(':')[0]})."
        ) from error


def _is_article(page: dict[str, str], namespaces: set[str]) -> bool:
    in_main = (
        page["ns"].strip() == "0" if "ns" in page else not _has_namespace(page.get("title", ""), namespaces)
    )
    return in_main and "redirect" not in page and page.get("model", "wikitext") == "wikitext"


def _has_namespace(title: str, namespaces: set[str]) -> bool:
    prefix, colon, _ = title.partition(":")
    return bool(colon) and prefix.strip().lower() in namespaces


def prose(wikitext: str, namespaces: set[str]) -> list[str]:
    """A page's paragraphs of whole sentences, without templates, tables, lists, notes or captions."""
    from mwparserfromhell import parse

    if len(wikitext) > LONGEST_ARTICLE or _unclosed(wikitext) > MOST_UNCLOSED:
        return []
    paragraphs: list[str] = []
    for block in re.split(r"\n\s*\n", _visible(parse(wikitext, skip_style_tags=True), namespaces)):
        # One line break does not end a paragraph, but a line of markup does.
        lines = ("\n" if _is_markup(line) else _unstyled(line) for line in block.split("\n"))
        paragraphs += (_without_holes(" ".join(part.split())) for part in " ".join(lines).split("\n"))
    return [text for text in paragraphs if text.count(" ") >= 2 and _SENTENCE_END.search(text[-6:])]


def _is_markup(line: str) -> bool:
    return line.startswith(_LIST_MARKS) or _MARKUP.search(line) is not None


def _without_holes(text: str) -> str:
    """Without the spaces and empty brackets that dropped templates leave."""
    return _HOLE.sub("", text) if _SIGN_OF_HOLE.search(text) else text


def _unclosed(text: str) -> int:
    total = 0
    for pattern in _OPEN_OR_CLOSE:
        depth = 0
        for mark in pattern.findall(text):
            depth = max(depth - 1, 0) if mark in _CLOSERS else depth + 1
        total += depth
    return total


def _visible(code: Any, namespaces: set[str]) -> str:
    """The text that a reader sees. A list item keeps its mark, so that its line is dropped."""
    parts = []
    for node in code.nodes:
        match type(node).__name__:
            case "Text":
                parts.append(node.value)
            case "HTMLEntity":
                parts.append(node.normalize().encode(errors="ignore").decode())
            case "Wikilink":
                parts.append(_link_text(node, namespaces))
            case "ExternalLink" if node.title:
                parts.append(_visible(node.title, namespaces))
            case "Heading":
                parts.append("\n\n")
            case "Tag":
                tag = str(node.tag).lower()
                marks = {"br": " ", "li": "*", "dd": "*", "dt": "*", "table": "\n\n"}
                parts.append(
                    _visible(node.contents, namespaces) if _INLINE_TAGS.fullmatch(tag) else marks.get(tag, "")
                )
    return "".join(parts)


def _link_text(link: Any, namespaces: set[str]) -> str:
    """Images, categories and links to the article in other languages show nothing in the prose."""
    title = str(link.title)
    shown = _visible(link.text or link.title, namespaces).lstrip(":")
    if sister := _SISTER.match(title.lstrip(":")):
        return shown if link.text else shown[sister.end() :]
    if _has_namespace(title, namespaces) or _NOT_ARTICLE.match(title):
        return ""
    return shown


def _unstyled(line: str) -> str:
    """Drop the quotes of italics and bold, but not the apostrophe before them in `l'''Odissea''`."""
    if "''" not in line:
        return line
    runs = [len(run) for run in re.findall("''+", line)]
    if sum(n in (2, 5) for n in runs) % 2 and sum(n > 2 for n in runs) % 2:
        line = re.sub(r"(?<=\w)'''(?=\w)", "''''", line, count=1)
    return re.sub("''+", lambda run: "'" * (len(run[0]) in (4, 6)), line)
