"""How a model reads the words of one language as words of the language that it learned from."""

from msgspec import Struct

from xling.text.rules import Rules

FALSE_FRIEND = "\0"
"""Ends the reading of a word that is spelt like an unrelated source word, so that it matches nothing."""


class Language(Struct, frozen=True):
    """One language of a model."""

    rules: Rules
    readings: dict[str, str] = {}
    """Word to source word. Every test that the model makes of a source word applies to what reads as it."""
    dictionary: str = ""
    """The name and terms of the dictionary behind `readings`."""
    sources: str = ""
    """Lines of word, source word, the source word's frequency and its dictionary line, with tabs between."""

    def read(self, word: str) -> str:
        """The source word for `word`, in the same case. A word with no reading stays as it is."""
        reading = self.readings.get(word)
        if reading is not None:
            return reading
        if word.islower() or not word[:1].isupper():
            return word
        in_capitals = len(word) > 2 and word.isupper()
        reading = (in_capitals and self.readings.get(word.capitalize())) or self.readings.get(word.lower())
        if reading is None or reading.endswith(FALSE_FRIEND):  # names are often in the source language
            return word
        if in_capitals:  # a short word in capitals is an acronym
            return reading.upper() if len(word) > 3 or (reading.islower() and len(reading) < 4) else word
        return reading[0].upper() + reading[1:] if word[1:].islower() or not word[1:].isalpha() else word


def plain_language(rules: Rules) -> Language:
    """A language with no dictionary: only its elisions and enclitics are read, as their full forms."""
    return Language(rules, {word: full for word, full in (rules.elisions | rules.enclitics).items() if full})
