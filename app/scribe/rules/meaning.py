"""How closely a text resembles the situations that rules describe."""

from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from scribe.index.chunks import MAIN, StoredChunk
from scribe.index.embedder import Vector
from scribe.index.query import idf
from scribe.index.terms import FILLER_TERMS, count_terms
from scribe.rules.ordinary import ordinary, unit
from scribe.rules.service import COUNTER_EXAMPLE, EXAMPLE

_SHORTLIST = 12
_KEYWORD_WEIGHT = 0.5
_KEYWORD_HALF_POINT = 4.0
"""The keyword score, in rarest-possible terms, that earns half of its weight."""
_KEYWORD_CHARACTERS = 600
"""A long text would hold some words of every rule."""
_ORDINARY_PENALTY = 0.25
_UNSEEN_RULES = 20
"""Counted along with the real ones, so that a word weighs about the same among two rules as among forty."""


@dataclass(frozen=True)
class Profile:
    """One rule's wording and examples, as terms and vectors."""

    terms: dict[int, float]
    gist: Vector
    """Their common direction. It tells better than the nearest single example, which is often near by chance."""
    counter_examples: Vector

    @classmethod
    def of(cls, chunks: list[StoredChunk]) -> Profile:
        """Every chunk must have its vector."""
        usual = ordinary()

        def directions(part: str) -> Vector:
            vectors = np.array([chunk.vector for chunk in chunks if chunk.part == part], np.float32)
            return usual.direction(vectors.reshape(-1, len(usual.mean)))

        counts: Counter[int] = count_terms(" ".join(chunk.text for chunk in chunks if chunk.part != COUNTER_EXAMPLE))
        terms = {
            term: count * 2.2 / (count + 1.2) / (1 + usual.holders[term] / 2)
            for term, count in counts.items()
            if term not in FILLER_TERMS
        }
        gist = unit(unit(directions(MAIN).sum(axis=0)) + directions(EXAMPLE).sum(axis=0))
        return cls(terms, gist, directions(COUNTER_EXAMPLE))


class MeaningIndex:
    def __init__(self, profiles: dict[int, Profile]) -> None:
        self._profiles = list(profiles.items())
        self._positions = {rule_id: position for position, rule_id in enumerate(profiles)}
        self._gists = np.array([profile.gist for profile in profiles.values()])
        holders: defaultdict[int, dict[int, float]] = defaultdict(dict)
        for position, profile in enumerate(profiles.values()):
            for term, weight in profile.terms.items():
                holders[term][position] = weight
        total = len(profiles) + _UNSEEN_RULES
        self._postings = {
            term: (np.array(list(found)), np.array(list(found.values())) * idf(len(found), total) / idf(1, total))
            for term, found in holders.items()
        }

    def __bool__(self) -> bool:
        return bool(self._profiles)

    def scores(self, text: str, vector: Vector, also: Set[int] = frozenset()) -> dict[int, float]:
        """For the rules that come closest, and for those in `also`."""
        keywords = np.zeros(len(self._profiles))
        for term in count_terms(text[:_KEYWORD_CHARACTERS]).keys() & self._postings.keys():
            positions, weights = self._postings[term]
            keywords[positions] += weights
        direction = ordinary().direction(vector)
        likeness = self._gists @ direction
        rough = likeness + _KEYWORD_WEIGHT * keywords / (keywords + _KEYWORD_HALF_POINT)
        rough -= _ORDINARY_PENALTY * (ordinary().directions @ direction).max()
        scores = {}
        for at in {
            *np.argsort(-rough)[:_SHORTLIST],
            *(self._positions[rule] for rule in also if rule in self._positions),
        }:
            rule_id, profile = self._profiles[at]
            against = (profile.counter_examples @ direction).max(initial=likeness[at])
            scores[rule_id] = float(rough[at] - (against - likeness[at]))
        return scores
