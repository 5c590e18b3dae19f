"""Tells the line ends of hard-wrapped prose from those of lists, headlines, forms and signatures."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, groupby, pairwise

from xling.languages import known_languages, language_info

CLOSING = r"[.!?…:][\"'”’»)\]]{0,5}"
_CLOSED = re.compile(rf"{CLOSING}$")
_DANGLING = re.compile(r"(?:\s(?:[a-zà]{1,3}|de[a-z]{2,3}|[a-z]{1,4}['’])|[^\W\d_]-)$").search
_LETTERED = re.compile(r"[a-z][.)]").fullmatch
_BULLET = re.compile(r"\s*(?:[-*•·–—]|\(?(?:\d{1,2}|[a-z])[.)])\s")
_FIELD = re.compile(r"\s*[^\W\d_][^\s:]*(?: [^\s:]+){0,2}: ")
_FIRST_WORD = re.compile(r"[^\W\d_]+'?")
_FULL = 0.85
"""The share of the width that a wrapped line and the next word fill, allowing for proportional type."""
_USUAL_WIDTHS = 60, 100
_LIST_LENGTH = 3


def paragraph_starts(block: Sequence[str]) -> Iterable[int]:
    """Where units start in a run of lines: at every line, except inside prose that is wrapped to a width."""
    lines = [line.rstrip() for line in block]
    every_line = range(len(lines))
    unfinished = [i for i, line in enumerate(lines[:-1]) if not _closed(line)]
    if 3 * len(unfinished) < len(lines) - 1:
        return every_line
    following = [line.split(maxsplit=1)[0] for line in lines[1:]]
    width = _width(lines)
    # A line was wrapped if the next word would not have fitted on it, or if it stops in mid-phrase.
    reach = [len(line) + 1 + len(word) for line, word in zip(lines, following, strict=False)]
    running_on = {i for i in unfinished if following[i][0].islower() and not _LETTERED(following[i])}
    short = {i for i, own in enumerate(reach) if own < _FULL * width}
    dangling = {i for i in unfinished if (i in short or i not in running_on) and _DANGLING(lines[i][-7:])}
    short -= dangling
    doubtful = [i for i in unfinished if i not in running_on and i not in dangling]
    cuts = {i for i in short if i not in running_on or 2 * reach[i] < width}
    if len(doubtful) >= _LIST_LENGTH:
        cuts |= _list_items(lines, doubtful)
    for i in doubtful:
        opens = i == 0 or i - 1 in cuts or _closed(lines[i - 1])
        if _starts_item(lines[i], lines[i + 1]) or (opens and _is_heading(lines[i], lines[i + 1])):
            cuts.add(i)
    shown = running_on | dangling
    if not cuts and not short:
        return [0] if _is_prose(lines, len(shown)) else every_line
    cuts |= {i - 1 for i in cuts.intersection(unfinished) if i and _closed(lines[i - 1])}
    wordy = [i for i in unfinished if i not in cuts or _has_content_word(lines[i])]
    if 4 * len(short.intersection(wordy)) > len(wordy) + 2 * (len(wordy) > 1):
        return every_line
    starts: list[int] = []
    for start, end in pairwise([0, *sorted(i + 1 for i in cuts), len(lines)]):
        whole = end == start + 1 or _is_prose(
            lines[start:end], len(shown.intersection(range(start, end - 1)))
        )
        starts += [start] if whole else range(start, end)
    return starts


def _closed(line: str) -> bool:
    return not line[-1:].isalpha() and _CLOSED.search(line[-6:]) is not None


def _width(lines: list[str]) -> int:
    """The length of the longest lines, leaving out a stray few. Short lines have little say, however many."""
    lengths = sorted(map(len, lines), reverse=True)
    stray = sum(lengths) // 8
    return next(length for length, total in zip(lengths, accumulate(lengths), strict=True) if total > stray)


def _has_content_word(line: str) -> bool:
    """Whether a line has a lower-case word that is too long to be the `de` or `dels` of a name."""
    return any(len(word) > 4 and word[0].islower() and word.islower() for word in line.split())


def _list_items(lines: list[str], doubtful: list[int]) -> set[int]:
    """The line ends in runs where no line leads into the next, as hardly happens in prose."""
    plain = [i for i in doubtful if lines[i].count(",") < 2 and lines[i][-1] != ","]
    runs = ([i for _, i in run] for _, run in groupby(enumerate(plain), lambda pair: pair[1] - pair[0]))
    return {i for run in runs if len(run) >= _LIST_LENGTH for i in run}


def _starts_item(line: str, following: str) -> bool:
    """Whether the following line starts with a bullet, or is the next field of a form or row of a table."""
    in_table = "\t" in line.lstrip() and "\t" in following.lstrip()
    return in_table or bool(_BULLET.match(following) or (_FIELD.match(following) and _FIELD.match(line)))


def _is_heading(line: str, following: str) -> bool:
    """Whether a line that starts a sentence, and stops before a capital, stands by itself."""
    if line[-1] == "," or ". " in line:
        return False
    if "," not in line and not any(len(word) > 3 and word.islower() for word in line.split()):
        return True
    first, *rest = following.replace("’", "'").split(maxsplit=2)
    opener = _FIRST_WORD.match(first)
    if not opener or not opener[0].istitle() or opener[0].lower() not in _sentence_openers():
        return False
    after_opener = first[opener.end() :] or "".join(rest)
    return after_opener[:1].islower() or line.rsplit(maxsplit=1)[-1][0].isupper()  # not `el diari / El Punt`


@cache
def _sentence_openers() -> frozenset[str]:
    """The function words of every language that has a file."""
    return frozenset().union(*(language_info(code).rules["function_words"] for code in known_languages()))


def _is_prose(lines: list[str], shown: int) -> bool:
    """Whether full lines are a paragraph. At `shown` of their ends, the words show that it goes on."""
    width = max(map(len, lines))
    runs_on = shown > 0 and 2 * shown >= len(lines) - 1
    if runs_on and width >= _USUAL_WIDTHS[0] and _closed(lines[-1]):  # the usual case, and quick to tell
        return True
    words = " ".join(lines[:50]).split()
    lower = [word for word in words if word.islower()]
    wordy = sum(len(word) > 3 for word in lower) >= 0.12 * len(words) or len(lower) >= 0.4 * len(words)
    if not shown:
        second = lines[1].split()
        reach = len(lines[0]) + 1 + len(second[0])
        fits = len(lines[0]) <= _USUAL_WIDTHS[1] and reach > max(_USUAL_WIDTHS[0] + 8, width)
        unlike_heading = "," in lines[0] or ". " in lines[0] or not second[0][-1].isalnum()
        return (
            wordy and _closed(lines[-1]) and (fits or unlike_heading or len(lines) > 2 or _closed(lines[0]))
        )
    runs_on = 2 * shown >= sum(not _closed(line) for line in lines[:-1])
    if _closed(lines[-1]):
        return wordy or (width >= _USUAL_WIDTHS[0] and runs_on)
    return wordy and runs_on and any(word[-1] in ".!?…" for word in words)
