"""The compiled tokeniser and sentence splitter.

`chars` holds one entry of `characters.TABLE` per position, and ends in white space. `known` is the
`word_lists.hashed_lists` of a language's rules.
"""

import numpy as np

from xling.compiled import compiled, helper
from xling.text.abbreviations import DOT, abbreviation_end, is_title, opens_sentence
from xling.text.characters import (
    ALPHANUMERIC,
    APOSTROPHE,
    DIGIT,
    HYPHEN,
    LETTER,
    LOWER,
    MARK,
    SPACE,
    UPPER,
    skip,
)
from xling.text.columns import LINE_ENDS, WIDEST_GAP, column_gap
from xling.text.word_lists import ELISION, ENCLITIC, LONGEST_RULE, WHOLE_WORD, is_listed

LONG_SENTENCE = 1000
"""Tokens after which a sentence is cut at the next punctuation, and at twice as many, anywhere."""

_COLON, _SLASH, _W, _TAB = map(ord, ":/w\t")
_DASHES = tuple(map(ord, "-–—"))
_STOPS = tuple(map(ord, ".!?…"))
_CLOSERS = tuple(map(ord, "\"'”»)]"))
_PAUSES = tuple(map(ord, ",;:.!?)]»”"))
_INSIDE_WORDS = tuple(map(ord, "·•∙‧&+_@"))
_INSIDE_NUMBERS = tuple(map(ord, ".,:/'"))
_AFTER_NUMBERS = tuple(map(ord, "%°"))
_VOWELS = tuple(map(ord, "aeiouàáèéíòóú"))


@helper
def _enclitic_end(chars: np.ndarray, start: int, limit: int, known: np.ndarray) -> int:
    """The end of the enclitic at `start`, or 0 unless enclitics run from there to the end of the word."""
    if not chars[start - 1] & (LETTER | MARK) or (chars[start + 1] & UPPER and chars[start - 1] & LOWER):
        return 0
    if chars[start] & APOSTROPHE and chars[start - 1] >> 8 not in _VOWELS:
        return 0
    first_end = 0
    for _ in range(4):
        end = skip(chars, start + 1, ALPHANUMERIC | MARK, min(limit, start + LONGEST_RULE))
        leans_on = chars[end] & APOSTROPHE and chars[end + 1] >> 8 == ord("h")
        if leans_on and is_listed(ENCLITIC, chars, start, end + 1, known):  # posar -s' hi
            return first_end or end + 1
        if not is_listed(ENCLITIC, chars, start, end, known):
            return 0
        first_end = first_end or end
        if not (chars[end] & (HYPHEN | APOSTROPHE) and chars[end + 1] & LETTER):
            return first_end
        start = end
    return 0


@helper
def _address_end(chars: np.ndarray, start: int, limit: int) -> int:
    end = start
    while end < limit and not chars[end] & SPACE:
        end += 1
    while end > start + 1 and (chars[end - 1] >> 8 in _PAUSES or chars[end - 1] >> 8 in _CLOSERS):
        end -= 1
    return end


@helper
def _word_end(chars: np.ndarray, start: int, i: int, limit: int, known: np.ndarray) -> int:
    """The end of a word whose first letters and digits stop at `i`, before some other sign."""
    dotted = False
    while i < limit:
        before, sign, after = chars[i - 1], chars[i] >> 8, chars[i + 1]
        if before & DIGIT and sign in _AFTER_NUMBERS:
            return i + 1
        if before & DIGIT and after & DIGIT and sign in _INSIDE_NUMBERS:
            pass
        elif chars[i] & (APOSTROPHE | HYPHEN):
            if chars[i] & APOSTROPHE and is_listed(ELISION, chars, start, i + 1, known):
                return i + 1
            enclitic_end = _enclitic_end(chars, i, limit, known)
            if enclitic_end and not is_listed(WHOLE_WORD, chars, start, enclitic_end, known):
                return i
            if chars[i] & HYPHEN and after >> 8 in LINE_ENDS and before & (LETTER | MARK):
                resumes = skip(chars, i + 1, SPACE, limit)  # a word cut at the end of a line
                if resumes == limit or not chars[resumes] & ALPHANUMERIC:
                    return i
                i = resumes - 1
            elif not after & ALPHANUMERIC:
                return i
        elif (sign == _COLON and after >> 8 == _SLASH and chars[i + 2] >> 8 == _SLASH) or (
            sign == DOT and i == start + 3 and chars[start] >> 8 == before >> 8 == _W and after & LETTER
        ):
            return _address_end(chars, start, limit)
        elif sign == DOT:
            acronym = before & UPPER and after & UPPER and not chars[i + 2] & LOWER
            if before & (LETTER | MARK) and (after & LOWER or acronym):
                dotted = acronym or i == start + 1 or (dotted and chars[i - 2] >> 8 == DOT)
            elif after >> 8 == DOT and chars[i + 2] >> 8 == DOT:
                return i
            elif dotted and before & LETTER:
                return i + 1
            else:
                return abbreviation_end(chars, start, i, limit, known)
        elif not (sign in _INSIDE_WORDS and after & ALPHANUMERIC):
            return i
        i = skip(chars, i + 1, ALPHANUMERIC | MARK, limit)
    return i


@helper
def _sign_end(chars: np.ndarray, start: int, limit: int, known: np.ndarray) -> int:
    """The end of a token that starts with neither a letter nor a digit."""
    if start and chars[start] & (APOSTROPHE | HYPHEN):
        enclitic_end = _enclitic_end(chars, start, limit, known)
        if enclitic_end:
            return enclitic_end
    end = start + 1
    while end < limit and chars[start] >> 8 == DOT and chars[end] >> 8 == DOT:
        end += 1
    return skip(chars, end, MARK, limit)


@helper
def _gap(chars: np.ndarray, i: int, limit: int) -> tuple[int, int]:
    """The end of the white space at `i`, and its width: none if it holds a line end, and any for a tab."""
    end, width = skip(chars, i, SPACE, limit), 0
    for at in range(i, end):
        if chars[at] >> 8 in LINE_ENDS:
            return end, 0
        width = min(width + (WIDEST_GAP if chars[at] >> 8 == _TAB else 1), WIDEST_GAP)
    return end, width if end < limit else 0


@helper
def _is_opening_dash(chars: np.ndarray, i: int, limit: int) -> bool:
    """Whether a dash that follows a stop with no space leads to a new sentence, as in `MADRID.- El`."""
    if chars[i] >> 8 not in _DASHES or chars[i + 1] & DIGIT:
        return False
    following = skip(chars, i + 1, SPACE | HYPHEN, limit)
    return following < limit and not chars[following] & LOWER


@compiled
def scan(
    codes: np.ndarray, unit_ends: np.ndarray, table: np.ndarray, known: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each token's start and end, and the index of each sentence's first token plus the count."""
    # Where each run of letters and digits ends is found first, as a loop over each would be mispredicted.
    chars, run_ends = np.empty(len(codes), np.int32), np.empty(len(codes), np.int32)
    end = len(codes)
    for n in range(len(codes)):
        at = np.uint64(len(codes) - 1 - n)
        chars[at] = char = table[np.uint32(codes[at])]
        run_ends[at] = end = end if char & (ALPHANUMERIC | MARK) else len(codes) - 1 - n
    starts, ends = np.empty(len(codes), np.int32), np.empty(len(codes), np.int32)
    bounds = np.empty(len(codes) + 1, np.int32)
    tokens = sentences = i = line_end = least_gap = 0
    for limit in unit_ends:
        unit_start, length, stopped = i, 0, False
        while i < limit:
            first = chars[i]
            if first & SPACE:
                i += 1
                if chars[i] & SPACE or first >> 8 == _TAB:
                    i, gap = _gap(chars, i - 1, limit)
                    if gap > 1 and length:
                        if i > line_end:
                            least_gap, line_end = column_gap(chars, i, unit_start, limit)
                        if gap >= least_gap:
                            length = 0  # the next cell of a table
                continue
            if first & ALPHANUMERIC:
                end = min(run_ends[np.uint64(i)], limit)
                if not chars[end] & SPACE:
                    end = _word_end(chars, i, end, limit, known)
            else:
                end = _sign_end(chars, i, limit, known)
            if stopped:
                if chars[i - 1] & SPACE or first & UPPER or _is_opening_dash(chars, i, limit):
                    if not (first & LOWER or first >> 8 in _PAUSES):
                        length = 0
                    stopped = False
                else:
                    stopped = first >> 8 in _CLOSERS
            if length == 0:
                bounds[sentences] = tokens
                sentences += 1
            starts[tokens], ends[tokens] = i, end
            tokens += 1
            length += 1
            if not first & ALPHANUMERIC:
                stopped = stopped or first >> 8 in _STOPS
                if length > LONG_SENTENCE:
                    length = 0
            elif chars[end - 1] >> 8 == DOT:  # S.A. keeps its full stop, which may also end the sentence
                stopped = opens_sentence(chars, end, limit, known) and not is_title(chars, i, end - 1, known)
            if length >= 2 * LONG_SENTENCE:
                length = 0
            i = end
    bounds[sentences] = tokens
    return starts[:tokens], ends[:tokens], bounds[: sentences + 1]
