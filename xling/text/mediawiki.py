"""The prose of the articles in a MediaWiki XML dump."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import ParseError, XMLPullParser

from xling.errors import input_error

DUMP_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<mediawiki\b")
LONGEST_ARTICLE = 2_100_000
"""Characters, which is MediaWiki's own limit. A longer page is skipped."""
MOST_UNCLOSED = 50
"""A page with more brackets or tags than this left open is skipped: parsing it takes quadratic time."""
DEEPEST_XML = 20

_INLINE_TAGS = re.compile("abbr|b|big|blockquote|cite|em|font|i|p|q|small|span|strong|sub|sup|u")
_NOT_ARTICLE = re.compile(
    r"\s*(?:[a-z-]{2,12}|File|Image|Category)\s*:|.*\.(?i:jpe?g|png|svg|gif|tiff?|og[gv]|webm|pdf)\s*$"
)
_MARKUP = re.compile(r"[{}|]|\[\[|\]\]|</?[a-zA-Z!]|__[A-Z]|==|^[*#:;!]")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)]*$")
_HOLE = re.compile(r" ?\([ ,;]*\)| (?=[,.;:](?: |$))|(?<=\()[ ,;]+")
_OPEN_OR_CLOSE = [*map(re.compile, [r"(\{)|\}", r"(\[)|\]", r"(<!--)|-->", r"(<(?!br\b)[a-zA-Z])|</|/>"])]


def article_paragraphs(lines: Iterable[str], source: object) -> Iterator[tuple[int, str]]:
    """Each paragraph of each article's last revision, with the line of the dump on which the page starts."""
    parser: Any = XMLPullParser(("start", "end"))
    namespaces: set[str] = set()
    page: dict[str, str] = {}
    open_elements = []
    number = start = 0
    try:
        for number, line in enumerate(lines, 1):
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
                elif name == "namespace" and element.text:
                    namespaces.add(element.text.lower())
                elif name == "page" and _is_article(page, namespaces):
                    yield from ((start, text) for text in prose(page.get("text", ""), namespaces))
                if open_elements:
                    open_elements[-1].remove(element)
        parser.close()
    except ParseError as error:
        raise input_error(
            source, number, f"this MediaWiki dump is damaged or cut short ({error})."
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
        lines = ("\n" if _MARKUP.search(line) else _unstyled(line) for line in block.split("\n"))
        paragraphs += (_HOLE.sub("", " ".join(part.split())) for part in " ".join(lines).split("\n"))
    return [text for text in paragraphs if text.count(" ") >= 2 and _SENTENCE_END.search(text[-6:])]


def _unclosed(text: str) -> int:
    total = 0
    for pattern in _OPEN_OR_CLOSE:
        depth = 0
        for opening in pattern.findall(text):
            depth = depth + 1 if opening else max(depth - 1, 0)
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
                title = str(node.title)
                if not _has_namespace(title, namespaces) and not _NOT_ARTICLE.match(title):
                    parts.append(_visible(node.text or node.title, namespaces).lstrip(":"))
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


def _unstyled(line: str) -> str:
    """Drop the quotes of italics and bold, but not the apostrophe before them in `l'''Odissea''`."""
    runs = [len(run) for run in re.findall("''+", line)]
    if sum(n in (2, 5) for n in runs) % 2 and sum(n > 2 for n in runs) % 2:
        line = re.sub(r"(?<=\w)'''(?=\w)", "''''", line, count=1)
    return re.sub("''+", lambda run: "'" * (len(run[0]) in (4, 6)), line)
