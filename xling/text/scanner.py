"""The compiled tokeniser and sentence splitter.

`chars` holds one entry of `characters.TABLE` per position, and ends in spaces. `known` is the sorted
array of `rule_key`s of a language's rules.
"""

import numpy as np

from xling.compiled import compiled, inlined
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
)

ELISION, ENCLITIC, WHOLE_WORD, ABBREVIATION, FUNCTION_WORD = range(1, 6)

LONG_SENTENCE = 1000
"""Tokens after which a sentence is cut at the next punctuation, and at twice as many, anywhere."""

_LONGEST_RULE = 24
_DOT, _COLON, _SLASH, _W, _TAB = map(ord, ".:/w\t")
_LINE_ENDS = tuple(map(ord, "\r\n"))
_STOPS = tuple(map(ord, ".!?…"))
_CLOSERS = tuple(map(ord, "\"'”»)]"))
_PAUSES = tuple(map(ord, ",;:.!?)]»”"))
_INSIDE_WORDS = tuple(map(ord, "·•∙‧&+_@"))
_INSIDE_NUMBERS = tuple(map(ord, ".,:/'"))
_AFTER_NUMBERS = tuple(map(ord, "%°"))
_VOWELS = tuple(map(ord, "aeiouàèéíòóú"))


@compiled
def rule_key(chars: np.ndarray, start: int, end: int, kind: int) -> int:
    """A hash of the folded characters and the kind of rule."""
    key = kind
    for i in range(start, end):
        key = (key * 1_000_003 + (chars[i] >> 8)) & 0x7FF_FFFF_FFFF
    return key


@compiled
def _is(kind: int, chars: np.ndarray, start: int, end: int, known: np.ndarray) -> bool:
    if end - start > _LONGEST_RULE:
        return False
    key = rule_key(chars, start, end, kind)
    low, high = 0, len(known)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if known[middle] < key else (low, middle)
    return low < len(known) and known[low] == key


@inlined
def _skip(chars: np.ndarray, i: int, classes: int, limit: int) -> int:
    while i < limit and chars[i] & classes:
        i += 1
    return i


@compiled
def _enclitic_end(chars: np.ndarray, start: int, limit: int, known: np.ndarray) -> int:
    """The end of the enclitic at `start`, or 0 unless enclitics run from there to the end of the word."""
    if not chars[start - 1] & (LETTER | MARK) or (chars[start + 1] & UPPER and chars[start - 1] & LOWER):
        return 0
    if chars[start] & APOSTROPHE and chars[start - 1] >> 8 not in _VOWELS:
        return 0
    first_end = 0
    for _ in range(4):
        end = _skip(chars, start + 1, ALPHANUMERIC | MARK, min(limit, start + _LONGEST_RULE))
        leans_on = chars[end] & APOSTROPHE and chars[end + 1] >> 8 == ord("h")
        if leans_on and _is(ENCLITIC, chars, start, end + 1, known):  # posar -s' hi
            return first_end or end + 1
        if not _is(ENCLITIC, chars, start, end, known):
            return 0
        first_end = first_end or end
        if not (chars[end] & (HYPHEN | APOSTROPHE) and chars[end + 1] & LETTER):
            return first_end
        start = end
    return 0


@compiled
def _opens_sentence(chars: np.ndarray, i: int, limit: int, known: np.ndarray) -> bool:
    """Whether the text ends at `i`, or goes on with a function word that has a capital."""
    start = _skip(chars, i, SPACE, limit)
    if start == limit:
        return True
    end = _skip(chars, start, LETTER | MARK, min(limit, start + _LONGEST_RULE))
    if not chars[start] & UPPER or chars[end] >> 8 == _DOT:
        return False
    return _is(FUNCTION_WORD, chars, start, end + (chars[end] & APOSTROPHE > 0), known)


@compiled
def _address_end(chars: np.ndarray, start: int, limit: int) -> int:
    end = start
    while end < limit and not chars[end] & SPACE:
        end += 1
    while end > start + 1 and (chars[end - 1] >> 8 in _PAUSES or chars[end - 1] >> 8 in _CLOSERS):
        end -= 1
    return end


@compiled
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
            if chars[i] & APOSTROPHE and _is(ELISION, chars, start, i + 1, known):
                return i + 1
            enclitic_end = _enclitic_end(chars, i, limit, known)
            if enclitic_end and not _is(WHOLE_WORD, chars, start, enclitic_end, known):
                return i
            if chars[i] & HYPHEN and after >> 8 in _LINE_ENDS and before & (LETTER | MARK):
                resumes = _skip(chars, i + 1, SPACE, limit)  # a word cut at the end of a line
                if resumes == limit or not chars[resumes] & ALPHANUMERIC:
                    return i
                i = resumes - 1
            elif not after & ALPHANUMERIC:
                return i
        elif (sign == _COLON and after >> 8 == _SLASH and chars[i + 2] >> 8 == _SLASH) or (
            sign == _DOT and i == start + 3 and chars[start] >> 8 == before >> 8 == _W and after & LETTER
        ):
            return _address_end(chars, start, limit)
        elif sign == _DOT:
            initial = i == start + 1 and before & UPPER
            acronym = before & UPPER and after & UPPER and not chars[i + 2] & LOWER
            if before & (LETTER | MARK) and (after & LOWER or acronym):
                dotted = acronym or i == start + 1 or (dotted and chars[i - 2] >> 8 == _DOT)
            elif after >> 8 == _DOT and chars[i + 2] >> 8 == _DOT:
                return i
            elif dotted and before & LETTER:
                return i + 1
            elif initial or (_is(ABBREVIATION, chars, start, i, known) and not before & UPPER):
                return i if _opens_sentence(chars, i + 1, limit, known) else i + 1
            else:
                return i
        elif not (sign in _INSIDE_WORDS and after & ALPHANUMERIC):
            return i
        i = _skip(chars, i + 1, ALPHANUMERIC | MARK, limit)
    return i


@compiled
def _sign_end(chars: np.ndarray, start: int, limit: int, known: np.ndarray) -> int:
    """The end of a token that starts with neither a letter nor a digit."""
    if start and chars[start] & (APOSTROPHE | HYPHEN):
        enclitic_end = _enclitic_end(chars, start, limit, known)
        if enclitic_end:
            return enclitic_end
    end = start + 1
    while end < limit and chars[start] >> 8 == _DOT and chars[end] >> 8 == _DOT:
        end += 1
    return _skip(chars, end, MARK, limit)


@compiled
def scan(
    codes: np.ndarray, unit_ends: np.ndarray, table: np.ndarray, known: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each token's start and end, and the index of each sentence's first token plus the count."""
    chars = np.empty(len(codes), np.int32)
    for i in range(len(codes)):
        chars[i] = table[np.uint32(codes[i])]
    starts, ends = np.empty(len(codes), np.int32), np.empty(len(codes), np.int32)
    bounds = np.empty(len(codes) + 1, np.int32)
    tokens = sentences = i = 0
    for limit in unit_ends:
        length, stopped = 0, False
        while i < limit:
            first = chars[i]
            if first & SPACE:
                if (
                    first >> 8 == _TAB
                    and i
                    and not chars[i - 1] & SPACE
                    and chars[i + 1] >> 8 not in _LINE_ENDS
                ):
                    length = 0  # the next cell of a table
                i += 1
                continue
            if first & ALPHANUMERIC:
                end = _skip(chars, i + 1, ALPHANUMERIC | MARK, limit)
                if not chars[end] & SPACE:
                    end = _word_end(chars, i, end, limit, known)
            else:
                end = _sign_end(chars, i, limit, known)
            if stopped:
                if chars[i - 1] & SPACE or first & UPPER:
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
            elif chars[end - 1] >> 8 == _DOT:  # S.A. keeps its full stop, which may also end the sentence
                stopped = _opens_sentence(chars, end, limit, known)
            if length >= 2 * LONG_SENTENCE:
                length = 0
            i = end
    bounds[sentences] = tokens
    return starts[:tokens], ends[:tokens], bounds[: sentences + 1]
