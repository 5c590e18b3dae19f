"""A dictionary from raw text: the scored candidates, chosen and ordered as rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from xling.corpus.sentence import Sentence
from xling.dictionary.entries import Dictionary, Entry, recase
from xling.dictionary.induction import Candidates, score_candidates
from xling.dictionary.parallel import SentencePairs, association
from xling.dictionary.profiles import Profile, profile_text
from xling.dictionary.vocabulary import Vocabulary, count_vocabulary
from xling.progress import Progress, silent

SOURCE_WORDS = 40_000
TARGET_WORDS = 60_000
LEAST_CONFIDENCE = 0.3
LEAST_FOR_NAMES = 0.6
FUNCTION_WORDS = 300
LEAST_FOR_FUNCTION_WORDS = 0.05
"""A very common target word is better read as a word that behaves like it than not read at all."""

Choices = dict[str, list[tuple[str, float]]]


def induce_dictionary(
    source: Sequence[Sentence],
    target: Iterable[list[str]],
    languages: tuple[str, str],
    word_list: Dictionary | None = None,
    parallel: SentencePairs = (),
    progress: Progress = silent,
) -> Dictionary:
    """Pair the words of `source`, labelled or not, with those of `target`, each with a confidence.

    A `word_list` seeds the search and overrides its result. `parallel` holds pairs of aligned sentences.
    """
    source_profile = profile_text(
        chain((s.tokens for s in source), (pair[0] for pair in parallel)), SOURCE_WORDS
    )
    target_profile = profile_text(chain(target, (pair[1] for pair in parallel)), TARGET_WORDS)
    listed = (
        [(entry.source.lower(), entry.target.lower()) for entry in word_list.entries] if word_list else []
    )
    together = association(parallel, source_profile, target_profile) if parallel else None
    candidates = score_candidates(source_profile, target_profile, listed, together, progress)
    vocabulary = count_vocabulary(source)
    evidence = "spelling, contexts" + ", parallel text" * bool(parallel) + ", a word list" * bool(word_list)
    induced = Dictionary(
        _entries(vocabulary, _choose(candidates, source_profile, target_profile)),
        name="{}-{}".format(*languages),
        languages=languages,
        method=f"`xling dictionary induce`, from {evidence}; not checked. Column 3 is the confidence.",
        terms="Induced from the user's own text, whose terms are not known to xling.",
    )
    return overridden(induced, word_list) if word_list else induced


def overridden(dictionary: Dictionary, word_list: Dictionary) -> Dictionary:
    """`dictionary` with a person's translations as the main ones, still in order of frequency.

    Its other translations of a listed word stay as further rows, since a list seldom gives every form.
    """
    rows: dict[str, dict[str, Entry]] = {source: {} for source in dictionary.main}
    for entry in word_list.entries:
        rows.setdefault(entry.source, {})[entry.target] = Entry(entry.source, entry.target, confidence=1.0)
    for entry in dictionary.entries:
        listed = word_list.find(entry.source)
        if listed and listed.source != entry.source and entry.target != entry.source:  # Gobierno, by gobierno
            continue
        if not listed or entry is not dictionary.main[entry.source] or (entry.confidence or 1) > 0.8:
            rows[entry.source].setdefault(entry.target, entry)
    method = f"{dictionary.method} The rows of {word_list.name} come first for their words."
    terms = " ".join(dict.fromkeys([dictionary.terms, word_list.terms])).strip()
    entries = [entry for own in rows.values() for entry in own.values()]
    return replace(dictionary, entries=entries, method=method, terms=terms, problems=word_list.problems)


def _best(candidates: Candidates, side: int) -> np.ndarray:
    """The position of each source (0) or target (1) word's best candidate."""
    words = candidates.pairs[:, side]
    order = np.lexsort((-candidates.scores, words))
    return order[np.unique(words[order], return_index=True)[1]]


def _choose(candidates: Candidates, source: Profile, target: Profile) -> Choices:
    """Each source word's main translation, then the target words that are best read as it."""
    s, t = candidates.pairs.T
    forward, backward = candidates.confidence(), candidates.confidence(further=True)
    main, readings = _best(candidates, 0), _best(candidates, 1)
    reading_of = np.zeros(len(target.words), np.intp)
    reading_of[t[readings]] = readings
    # A target word is read as the first source with it as main translation, which a weak row must not decide.
    reading = reading_of[t[main]]
    harmless = np.isin(reading, main) & (s[reading] <= s[main])
    main = main[(forward[main] >= LEAST_CONFIDENCE) & (harmless | (candidates.margins(1)[main] > -1))]
    least = np.where(t[readings] < FUNCTION_WORDS, LEAST_FOR_FUNCTION_WORDS, LEAST_CONFIDENCE)
    further = readings[(backward[readings] >= least) & (target.capitals[t[readings]] < 0.9)]
    further = further[~np.isin(t[further], t[main])]
    choices: Choices = defaultdict(list)
    for rows, confidence in (main, forward), (further[np.argsort(-candidates.scores[further])], backward):
        for at in rows.tolist():
            choices[source.words[s[at]]].append((target.words[t[at]], round(float(confidence[at]), 2)))
    return choices


def _entries(vocabulary: Vocabulary, choices: Choices) -> list[Entry]:
    """Rows for the headwords. A name changes only on strong evidence."""
    entries = []
    for word in vocabulary.counts:
        lower = word.lower()
        found = choices.get(lower, [])
        if word == lower:
            entries += [Entry(word, target, confidence=confidence) for target, confidence in found]
        elif word in vocabulary.people:
            entries.append(Entry(word, word, confidence=1.0))
        elif found:
            target, confidence = found[0]
            if target == lower or lower in vocabulary.counts or confidence >= LEAST_FOR_NAMES:
                entries.append(
                    Entry(word, word if target == lower else recase(target, word), confidence=confidence)
                )
    return vocabulary.without_needless_capitals(entries)
