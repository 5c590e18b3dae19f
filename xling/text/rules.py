"""What the tokeniser and the features know of a language. Each language's file gives its rules."""

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from msgspec import field
from msgspec.structs import asdict

from xling.languages import check_language, language_info
from xling.settings import Settings, convert, read_yaml
from xling.text.keys import key_with_folds, plain_characters

_UNSTATED_FOLDS = {"l.l": "l·l", "l··l": "l·l"}
"""A stored model that states no folds was trained with these."""
_BORROWED = "titles", "abbreviations", "before_numbers"


class Rules(Settings, frozen=True, dict=True):
    """A language's rules. Every word is in lower case, with a straight apostrophe."""

    folds: dict[str, str] = field(default_factory=_UNSTATED_FOLDS.copy)
    """Spellings that stand for another, such as `n.h` for `n·h`."""
    elisions: dict[str, str] = {}
    """Words that lean on the next one (`l'`), each with its full form."""
    enclitics: dict[str, str] = {}
    """Words that lean on the previous one (`-ho`, `'n`), each with its full form."""
    whole_words: list[str] = []
    """Words that only look as if they ended in an enclitic."""
    titles: list[str] = []
    """Abbreviations that stand before or in a name. With a capital, they never end a sentence."""
    abbreviations: list[str] = []
    """Words that keep a full stop after them, written without it."""
    before_numbers: list[str] = []
    """Words that are abbreviations only before a number, as in `art. 5`."""
    function_words: list[str] = []
    """With a capital, one of these shows that a full stop after an initial ended the sentence."""
    connectors: list[str] = []
    """Lower-case words that occur inside names."""

    @cached_property
    def key(self) -> Callable[[str], str]:
        """Gives the spelling under which a token of this language is looked up."""
        return key_with_folds(self.folds)

    @cached_property
    def plain(self) -> np.ndarray:
        """For the first code points, whether they are plain: a token of plain ones is its own key."""
        return plain_characters(self.folds)


def load_rules(language: str, file: Path | None = None) -> Rules:
    """A language's bundled rules, or the Romance default. Each key in the user's `file` replaces its own."""
    bundled = _bundled_rules(check_language(language))
    return bundled if file is None else convert(asdict(bundled) | read_yaml(file), Rules, file)


@cache
def _bundled_rules(language: str) -> Rules:
    """With the abbreviations of its sources too, whose names and passages are common in its texts."""
    info = language_info(language)
    own = [info.rules, *(language_info(source).rules for source in info.sources)]
    lists = {key: [*dict.fromkeys(word for rules in own for word in rules.get(key, ()))] for key in _BORROWED}
    return convert({"folds": {}} | info.rules | lists, Rules, f"the rules of {info.name}")
