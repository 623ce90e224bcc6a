"""How closely a text resembles the situations that rules describe."""

from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from scribe.index.chunks import MAIN, StoredChunk
from scribe.index.embedder import Vector
from scribe.index.query import Query, idf
from scribe.index.terms import FILLER_TERMS, count_terms
from scribe.rules.service import COUNTER_EXAMPLE, EXAMPLE

_SHORTLIST = 12
_KEYWORD_WEIGHT = 0.35
_KEYWORD_HALF_POINT = 4.0
"""The keyword score, in rarest-possible terms, that earns half of its weight."""
_COUNTER_EXAMPLE_PENALTY = 1.0


@dataclass(frozen=True)
class Profile:
    """One rule's wording and examples, as terms and vectors."""

    terms: Counter[int]
    whole: Vector
    examples: Vector
    centroid: Vector
    counter_examples: Vector

    @classmethod
    def of(cls, chunks: list[StoredChunk]) -> "Profile":
        """Every chunk must have its vector."""

        def vectors(part: str) -> Vector:
            return np.array([chunk.vector for chunk in chunks if chunk.part == part], np.float32)

        whole = _mean_direction(vectors(MAIN))
        examples = vectors(EXAMPLE) if len(vectors(EXAMPLE)) else whole[np.newaxis]
        terms = count_terms(" ".join(chunk.text for chunk in chunks if chunk.part != COUNTER_EXAMPLE))
        return cls(terms, whole, examples, _mean_direction(examples), vectors(COUNTER_EXAMPLE))


class MeaningIndex:
    def __init__(self, profiles: dict[int, Profile]) -> None:
        self._profiles = profiles
        self._ids = list(profiles)
        self._gists = np.array([profile.whole + profile.centroid for profile in profiles.values()])
        holders: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
        for position, profile in enumerate(profiles.values()):
            for term, count in profile.terms.items():
                if term not in FILLER_TERMS:
                    holders[term].append((position, count * 2.2 / (count + 1.2)))
        rarest = idf(1, len(profiles))
        self._postings = {
            term: (
                np.array([at for at, _ in found]),
                np.array([w for _, w in found]) * idf(len(found), len(profiles)) / rarest,
            )
            for term, found in holders.items()
        }

    def scores(self, query: Query, also: Set[int] = frozenset()) -> dict[int, float]:
        """For the rules that come closest, and for those in `also`."""
        if not self._profiles or (vector := query.vector) is None:
            return {}
        keywords = np.zeros(len(self._ids))
        for term in count_terms(query.text).keys() & self._postings.keys():
            positions, weights = self._postings[term]
            keywords[positions] += weights
        rough = self._gists @ vector / 3 + _KEYWORD_WEIGHT * keywords / (keywords + _KEYWORD_HALF_POINT)
        wanted = {*np.argsort(-rough)[:_SHORTLIST], *(self._ids.index(rule) for rule in also & self._profiles.keys())}
        return {self._ids[at]: rough[at] + _by_examples(self._profiles[self._ids[at]], vector) for at in wanted}


def _by_examples(profile: Profile, vector: Vector) -> float:
    nearest = float((profile.examples @ vector).max())
    against = float((profile.counter_examples @ vector).max()) if len(profile.counter_examples) else 0
    return nearest / 3 - _COUNTER_EXAMPLE_PENALTY * max(against - nearest, 0)


def _mean_direction(vectors: Vector) -> Vector:
    total: Vector = vectors.sum(axis=0)
    return total / (np.linalg.norm(total) or 1)
