"""What the tokeniser and the features know of a language, kept as data in `languages/`."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from xling.errors import XlingError
from xling.settings import Settings, convert, read_yaml

_LANGUAGES = Path(__file__).parent / "languages"


class Rules(Settings, frozen=True):
    """A language's rules. Every word is in lower case, with a straight apostrophe."""

    elisions: dict[str, str] = {}
    """Words that lean on the next one (`l'`), each with its full form."""
    enclitics: dict[str, str] = {}
    """Words that lean on the previous one (`-ho`, `'n`), each with its full form."""
    whole_words: list[str] = []
    """Words that only look as if they ended in an enclitic."""
    abbreviations: list[str] = []
    """Words that keep a full stop after them, written without it."""
    function_words: list[str] = []
    """With a capital, one of these shows that a full stop after an initial ended the sentence."""
    connectors: list[str] = []
    """Lower-case words that occur inside names."""


def check_language(code: str) -> str:
    """A language code in lower case, or an error if it could not be one."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{1,31}", code):
        raise XlingError(f"{code!r} is not a language code. Use letters, such as ca, gl or ast.")
    return code.lower()


def guess_language(tokens: Iterable[str]) -> str:
    """The bundled language whose function words are commonest among `tokens`, or `und` if none is common."""
    counts = Counter(map(str.lower, tokens))
    codes = sorted(path.stem for path in _LANGUAGES.glob("??.yaml"))
    hits = {code: sum(counts[word] for word in set(_bundled_rules(code).function_words)) for code in codes}
    best = max(hits, key=lambda code: (hits[code], code == "es"))
    return best if hits[best] >= 0.2 * counts.total() else "und"


def load_rules(language: str, file: Path | None = None) -> Rules:
    """A language's bundled rules, or the Romance default. Each key in the user's `file` replaces its own."""
    bundled = _bundled_rules(check_language(language))
    if file is None:
        return bundled
    return convert(
        {key: getattr(bundled, key) for key in bundled.__struct_fields__} | read_yaml(file), Rules, file
    )


@cache
def _bundled_rules(language: str) -> Rules:
    path = _LANGUAGES / f"{language}.yaml"
    if not path.is_file():
        path = _LANGUAGES / "romance.yaml"
    return convert(read_yaml(path), Rules, path)
