"""A text to search for, analysed once however many searches use it."""

import math
from dataclasses import dataclass
from functools import cached_property

from sqlmodel import Session

from scribe.index import statistics
from scribe.index.embedder import Vector, embedder
from scribe.index.terms import FILLER_TERMS, count_terms

_MAX_CHARACTERS = 8000
_FILLER_WEIGHT = 0.2
_FEWEST_POSTINGS, _MOST_POSTINGS = 400, 1500
"""How many chunks the rarest terms may bring: more in a larger store."""
_MOST_RARE_TERMS = 24
_MOST_COMMON_TERMS = 9

COMMON_GROUPS = 3


@dataclass(frozen=True)
class Keywords:
    weights: dict[int, float]
    """Each term's share of the query, by IDF. They add up to 1, so that scores compare between queries."""
    rarest: list[int]
    """A chunk that holds any of these is a candidate."""
    common: list[list[int]]
    """So is one that holds a term of each of these groups. An index finds those without reading the rest."""
    indexed_chunks: int


class Query:
    """Both halves are worked out on first use, so a query that nothing could match costs nothing."""

    def __init__(self, db: Session, text: str, *, embedded_characters: int | None = None) -> None:
        self.db = db
        self.text = text[:_MAX_CHARACTERS]
        self._embedded_characters = embedded_characters

    @cached_property
    def vector(self) -> Vector | None:
        return embedder.embed_query(self.text[: self._embedded_characters])

    @cached_property
    def keywords(self) -> Keywords:
        counts = count_terms(self.text)
        total, frequency = statistics.frequencies(self.db, counts)
        weights = {
            term: idf(frequency.get(term, 0), total) * (1 + math.log(count)) * _FILLER_WEIGHT ** (term in FILLER_TERMS)
            for term, count in counts.items()
        }
        whole = sum(weights.values())
        rarest = _rarest(weights, frequency, min(_MOST_POSTINGS, _FEWEST_POSTINGS + total // 20))
        shares = {term: weight / whole for term, weight in weights.items()}
        return Keywords(shares, rarest, _common(frequency, rarest), total)


def idf(holders: int, total: int) -> float:
    return math.log(1 + (max(total - holders, 0) + 0.5) / (holders + 0.5))


def _rarest(weights: dict[int, float], frequency: dict[int, int], most_postings: int) -> list[int]:
    # A term with no count may be in a chunk written a moment ago, and costs next to nothing to look up.
    terms, postings = [term for term in weights if term not in frequency][:_MOST_RARE_TERMS], 0
    for term in sorted(frequency, key=frequency.__getitem__)[:_MOST_RARE_TERMS]:
        postings += frequency[term]
        if postings > most_postings:
            break
        terms.append(term)
    return terms


def _common(frequency: dict[int, int], rarest: list[int]) -> list[list[int]]:
    terms = sorted(frequency.keys() - FILLER_TERMS - set(rarest), key=frequency.__getitem__)[:_MOST_COMMON_TERMS]
    if len(terms) < (2 if frequency.keys() & set(rarest) else 1):
        return [[]] * COMMON_GROUPS
    return [terms[group % len(terms) :: COMMON_GROUPS] for group in range(COMMON_GROUPS)]
