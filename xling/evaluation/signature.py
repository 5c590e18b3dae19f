"""A line that says what produced a score, after sacreBLEU's signatures."""

import hashlib
from collections.abc import Iterable

from msgspec import json

from xling import __version__
from xling.corpus.sentence import Sentence

DIGEST_LENGTH = 12


def data_digest(sentences: Iterable[Sentence]) -> str:
    """A hash of tokens and gold entities, the same whatever file format or tag scheme they came in."""
    digest = hashlib.sha256()
    for sentence in sentences:
        digest.update(json.encode([sentence.tokens, [(s.start, s.end, s.label) for s in sentence.spans]]))
    return digest.hexdigest()[:DIGEST_LENGTH]


def signature(test: Iterable[Sentence], **settings: object) -> str:
    """`key:value` pairs joined by `|`: the test data, the settings that are not None, and the version."""
    fields = {"test": data_digest(test), **settings, "match": "conlleval", "version": __version__}
    return "|".join(f"{key}:{value}" for key, value in fields.items() if value is not None)
