"""Labelled source sentences put word by word into the target language, keeping their labels."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from msgspec import structs

from xling.corpus.sentence import Sentence
from xling.dictionary.entries import Dictionary, recase
from xling.text.rules import Rules

_VOWELS = tuple("aeiouhàáèéíòóú")


def word_by_word(
    sentences: Sequence[Sentence], dictionary: Dictionary, language: str, rules: Rules
) -> list[Sentence]:
    """One token for each token. People's names stay, and words are elided as the dictionary allows."""
    translate = cache(dictionary.translate)
    elided = {
        translate(entry.source): entry.target
        for entry in dictionary.entries
        if entry.target in rules.elisions
    }
    result = []
    for sentence in sentences:
        tokens = list(map(translate, sentence.tokens))
        for i, (word, following) in enumerate(pairwise(tokens.copy())):
            if (
                word.lower() in elided
                and following.lower().startswith(_VOWELS)
                and following not in rules.connectors
            ):
                tokens[i] = recase(elided[word.lower()], word)
        for span in sentence.spans:
            if span.is_person:
                tokens[span.start : span.end] = sentence.tokens[span.start : span.end]
        result.append(structs.replace(sentence, tokens=tokens, language=language))
    return result
