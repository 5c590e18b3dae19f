"""Evidence from parallel text: words that keep turning up in the same pairs of sentences."""

from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np
from scipy import sparse

from xling.dictionary.profiles import Profile
from xling.errors import XlingError
from xling.text.decoding import read_lines
from xling.text.rules import Rules
from xling.text.tokeniser import Tokeniser

SentencePairs = Sequence[tuple[list[str], list[str]]]
LONGEST_SENTENCE = 80
MOST_PAIRS = 200_000


def association(pairs: SentencePairs, source: Profile, target: Profile) -> sparse.csr_array:
    """Dice's coefficient for each source and target word, shrunk where it rests on few sentences."""
    pairs = [pair for pair in pairs if max(map(len, pair)) <= LONGEST_SENTENCE]
    left, right = (
        _presence([pair[0] for pair in pairs], source),
        _presence([pair[1] for pair in pairs], target),
    )
    both = (left.T @ right).tocoo()
    dice = 2 * both.data / (left.sum(axis=0)[both.row] + right.sum(axis=0)[both.col] + 4)
    kept = dice > 0.1
    return sparse.csr_array((dice[kept], (both.row[kept], both.col[kept])), shape=both.shape)


def _presence(sentences: list[list[str]], profile: Profile) -> sparse.csr_array:
    index = profile.index
    rows = [{index[word] for word in map(str.lower, sentence) if word in index} for sentence in sentences]
    columns = np.array([word for row in rows for word in row], np.int64)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), shape=(len(rows), len(index))
    )


def read_parallel(
    files: tuple[Path, Path], rules: tuple[Rules, Rules], encoding: str | None = None
) -> SentencePairs:
    """The tokens of two files aligned line by line, up to `MOST_PAIRS` lines."""
    sides = [list(islice(read_lines(path, encoding), MOST_PAIRS)) for path in files]
    for lines in sides:
        while lines and not lines[-1].strip():
            lines.pop()
    if len(sides[0]) != len(sides[1]):
        raise XlingError(
            f"{files[0]} has {len(sides[0]):,} lines and {files[1]} has {len(sides[1]):,}. "
            "Parallel text needs each line's translation on the same line of the other file."
        )
    tokenisers = map(Tokeniser, rules)
    left, right = (
        [[*chain(*own.words([line]))] for line in lines] for own, lines in zip(tokenisers, sides, strict=True)
    )
    return list(zip(left, right, strict=True))
