"""Chooses for each sentence the head and the language that suit it."""

import numpy as np

from xling.compiled import compiled
from xling.features.describer import Describer
from xling.features.traits import FOREIGN, NATIVE, SOME_LOWER, SOME_UPPER
from xling.model.decoder import Decoder, Found, joined
from xling.model.model import CASED, CASELESS, Model
from xling.model.tree_decoder import TreeDecoder
from xling.text.tokeniser import Tokens

_USUAL, _NO_CASE, _SOURCE_LANGUAGE = 0, 1, 2


class Router:
    """A model's decoders for text in `language`. With `mixed`, sentences may be in the source language."""

    def __init__(self, model: Model, language: str, mixed: bool) -> None:
        self._model, self._language = model, language
        self._possible = _NO_CASE * (CASELESS in model.heads)
        self._possible |= _SOURCE_LANGUAGE * (mixed and language != model.source)
        self._decoders: dict[int, Decoder] = {}
        self._describers: dict[str, Describer] = {}
        self._types = self._decoder(_USUAL).types

    def prepare(self, words: list[str]) -> None:
        """Describe some words ahead of their use."""
        self._types.add(Tokens.given([words]))
        self._decoder(_USUAL).catch_up()

    def decoder_for(self, sentence: Tokens) -> Decoder:
        """The decoder that tags a batch of one sentence."""
        return self._decoder(int(self._route(sentence)[1][0]))

    def decode(self, tokens: Tokens, confidence: bool) -> Found:
        """The entities of a batch."""
        types, routes, unusual = self._route(tokens)
        if not unusual:
            return self._decoder(_USUAL).decode(types, tokens.bounds, confidence)
        pieces = []
        mostly_usual = 2 * unusual < len(routes)
        if mostly_usual:  # tagging the others too is quicker than taking them out
            found = self._decoder(_USUAL).decode(types, tokens.bounds, confidence)
            is_usual = np.repeat(routes == _USUAL, np.diff(tokens.bounds))
            pieces.append(found.select(np.flatnonzero(is_usual[found.spans[:, 0]])))
        for route in set(routes.tolist()) - ({_USUAL} if mostly_usual else set()):
            part, at = tokens.select(np.flatnonzero(routes == route))
            decoder = self._decoder(route)
            pieces.append(decoder.decode(decoder.types.add(part), part.bounds, confidence).placed(at))
        return joined(pieces)

    def marginals(self, tokens: Tokens) -> np.ndarray:
        """The probability of each tag at each token."""
        routes = self._route(tokens)[1]
        marginals = np.empty((len(tokens.starts), len(self._model.heads[CASED].tags)), np.float32)
        for route in set(routes.tolist()):
            part, at = tokens.select(np.flatnonzero(routes == route))
            decoder = self._decoder(route)
            marginals[at] = decoder.marginals(decoder.types.add(part), part.bounds)
        return marginals

    def _route(self, tokens: Tokens) -> tuple[np.ndarray, np.ndarray, int]:
        """Each token's type, each sentence's route, and how many routes are not the usual one."""
        types, routes = self._types.add(tokens), np.empty(len(tokens.bounds) - 1, np.int8)
        return types, routes, _choose(types, tokens.bounds, self._types.traits, self._possible, routes)

    def _decoder(self, route: int) -> Decoder:
        if route not in self._decoders:
            model, name = self._model, CASELESS if route & _NO_CASE else CASED
            head, code = model.heads[name], model.source if route & _SOURCE_LANGUAGE else self._language
            if name not in self._describers:
                self._describers[name] = model.describer(name, head.index, code)
            describer = self._describers[name].in_language(code, model.languages[code])
            self._decoders[route] = (Decoder if model.is_crf else TreeDecoder)(head, describer)  # type: ignore[arg-type]
        return self._decoders[route]


@compiled
def _choose(
    types: np.ndarray, bounds: np.ndarray, traits: np.ndarray, possible: int, routes: np.ndarray
) -> int:
    """Fill `routes` with each sentence's flags among those `possible`, and count those that have any."""
    unusual = 0
    for s in range(len(routes)):
        upper = lower = foreign = native = 0
        for i in range(bounds[s], bounds[s + 1]):
            trait = traits[np.uint32(types[i])]
            upper += trait & SOME_UPPER > 0
            lower += trait & SOME_LOWER > 0
            foreign += trait & FOREIGN > 0
            native += trait & NATIVE > 0
        # One word in capitals is an acronym; a stray `km` or `d'` does not give a headline its case back.
        no_case = (lower > 0 and upper == 0) or (upper > 1 and 8 * lower < upper)
        routes[s] = possible & (_NO_CASE * no_case | _SOURCE_LANGUAGE * (foreign > 2 * native + 1))
        unusual += routes[s] > 0
    return unusual
