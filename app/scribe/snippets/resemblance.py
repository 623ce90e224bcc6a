"""The snippets that new code resembles, definition by definition."""

from collections.abc import Iterator
from dataclasses import dataclass

from scribe.core.call import Call
from scribe.index.query import Query
from scribe.records.filters import Condition, of_kinds
from scribe.records.search import rank
from scribe.snippets.catalogue import Catalogue
from scribe.snippets.service import SNIPPET
from scribe.syntax.languages import Language
from scribe.syntax.sketches import Part, outline

_LONGEST_WRITE = 100_000
_MOST_EMBEDDED = 5
_EMBEDDED_CHARACTERS = 240
_CANDIDATES = 8
_NAME_WEIGHT = 0.25
_ABOVE_CHANCE = 0.42
_SHARE_OF_BEST = 0.9


@dataclass(frozen=True)
class Resemblance:
    snippet_id: int
    name: str
    """Of the new definition."""
    score: float


def resembled(
    call: Call, catalogue: Catalogue, scope: Condition, code: str, language: Language | None
) -> list[Resemblance]:
    """Best first. Every definition is checked for copies, and the few likeliest are also compared by meaning."""
    if not (code.strip() and catalogue.has_any_for(language)):
        return []
    parts = outline.__wrapped__(code[:_LONGEST_WRITE], language)  # a write is matched and dropped, never cached
    found = [
        Resemblance(snippet_id, part.name, 0.5 + likeness)
        for part in parts
        for snippet_id, likeness in catalogue.near_copies(part.sketch, language).items()
    ]
    substantial = [part for part in parts if part.name or part.sketch]
    substantial.sort(key=lambda part: (-catalogue.closest_name(part.name), not part.sketch))
    for part in substantial[:_MOST_EMBEDDED]:
        found += _by_meaning(call, catalogue, scope, part, language)
    return sorted(found, key=lambda resemblance: -resemblance.score)


def _by_meaning(
    call: Call, catalogue: Catalogue, scope: Condition, part: Part, language: Language | None
) -> Iterator[Resemblance]:
    query = Query(call.db, f"{part.name}\n{' '.join(part.code.split())}", embedded_characters=_EMBEDDED_CHARACTERS)
    ranking = rank(call, query, _CANDIDATES, scope, of_kinds(SNIPPET.name))
    scores = {
        hit.record_id: hit.score + _NAME_WEIGHT * catalogue.name_overlap(hit.record_id, part.name) ** 2
        for hit in ranking.hits
        if catalogue.suits(hit.record_id, language)
    }
    floor = max(ranking.chance + _ABOVE_CHANCE, _SHARE_OF_BEST * max(scores.values(), default=0))
    return (Resemblance(snippet_id, part.name, score) for snippet_id, score in scores.items() if score >= floor)
