"""The one spelling under which a token is looked up."""

import re
import unicodedata

_SAME = str.maketrans(
    dict.fromkeys("’‘´`ʼ", "'")
    | dict.fromkeys("“”«»„", '"')
    | dict.fromkeys("‐‑–—", "-")
    | dict.fromkeys("•∙‧", "·")
    | dict.fromkeys("\u00ad\u200c\u200d\u2060")
    | {"ŀ": "l·", "Ŀ": "L·", "…": "...", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi"}
)
_GEMINATE = re.compile(r"(?<=[^\W\d_][lL])(?:\.|··)(?=[lL][aeiouàèéíòóú])", re.IGNORECASE)
_PLAIN = re.compile(r"[0-9A-Za-zÀ-ÿ'-]+").fullmatch
_LINE_BREAK = re.compile(r"-\s+(.)")


def lookup_key(token: str) -> str:
    """NFC, with one apostrophe, one double quote, one hyphen and one `l·l`, and a wrapped word rejoined."""
    if _PLAIN(token):
        return token
    key = _GEMINATE.sub("·", unicodedata.normalize("NFC", token).translate(_SAME))
    return _LINE_BREAK.sub(_rejoin, key) or token


def _rejoin(match: re.Match[str]) -> str:
    """`Barce-/lona` was one word; `Bages-/Berguedà` had its own hyphen."""
    after = match[1]
    in_capitals = match.string[max(match.start() - 1, 0) :].isupper()
    return after if after.islower() or (in_capitals and after.isalpha()) else "-" + after
