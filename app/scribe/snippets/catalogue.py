"""The names and sketches of snippets, in memory, to hold many definitions against at once."""

from collections import defaultdict
from functools import lru_cache

from sqlalchemy import func
from sqlmodel import Session, select

from scribe.records.access import visible
from scribe.records.filters import Condition, of_kinds
from scribe.records.models import Record
from scribe.snippets.models import SnippetDetail
from scribe.snippets.service import SNIPPET, language_of_snippet
from scribe.syntax.definitions import words_of
from scribe.syntax.languages import Language
from scribe.syntax.sketches import SketchIndex, outline

_NEAR_COPY = 0.55


class Catalogue:
    def __init__(self, fingerprint: object = None) -> None:
        self.fingerprint = fingerprint
        self.titles: dict[int, str] = {}
        self._families: dict[int, str | None] = {}
        self._with_word: defaultdict[str, list[int]] = defaultdict(list)
        self._names: dict[int, frozenset[str]] = {}
        self._placed: dict[tuple[str, str], int] = {}
        self._sketches = SketchIndex()

    def add(self, snippet: SnippetDetail, title: str) -> None:
        language = language_of_snippet(snippet)
        parts = outline(snippet.code, language)
        symbols = [(place["path"], _last_name(place["symbol"])) for place in snippet.locations if place["symbol"]]
        name = words_of(symbols[0][1] if symbols else parts[0].name or title)
        self.titles[snippet.id], self._names[snippet.id] = title, name
        self._families[snippet.id] = language.family if language else None
        for word in name:
            self._with_word[word].append(snippet.id)
        self._placed |= dict.fromkeys(symbols, snippet.id)
        for part in parts:
            self._sketches.add(snippet.id, part.sketch)

    def suits(self, snippet_id: int, language: Language | None) -> bool:
        """Unless it is known that the snippet could not be called from that language."""
        return language is None or self._families.get(snippet_id) in (None, language.family)

    def has_any_for(self, language: Language | None) -> bool:
        return any(self.suits(snippet_id, language) for snippet_id in self.titles)

    def placed_at(self, path: str, symbol: str) -> int | None:
        return self._placed.get((path, _last_name(symbol)))

    def namesakes(self, symbol: str, language: Language | None) -> list[int]:
        name = words_of(_last_name(symbol))
        sharing = self._with_word.get(min(name, default=""), ())
        return [found for found in sharing if self._names[found] == name and self.suits(found, language)]

    def closest_name(self, name: str) -> float:
        """How nearly any snippet has this name, from 0 to 1."""
        sharing = {found for word in words_of(name) for found in self._with_word.get(word, ())}
        return max((self.name_overlap(found, name) for found in sharing), default=0)

    def name_overlap(self, snippet_id: int, name: str) -> float:
        ours, theirs = self._names.get(snippet_id, frozenset()), words_of(name)
        return len(ours & theirs) / (len(ours | theirs) or 1)

    def near_copies(self, sketch: bytes, language: Language | None) -> dict[int, float]:
        """With their likeness, the closest first."""
        alike = self._sketches.alike(sketch, _NEAR_COPY)
        return {found: likeness for found, likeness in alike.items() if self.suits(found, language)}


class _Cache:
    """Each use checks it against the database, so replicas never go stale."""

    def __init__(self, user_id: int, scope: Condition) -> None:
        where = (visible(user_id), of_kinds(SNIPPET.name), scope)
        self._fingerprint = select(func.sum(func.hashint8extended(Record.id, Record.version))).where(*where)
        self._snippets = select(SnippetDetail, Record.title).join(Record).where(*where)
        self._catalogue = Catalogue()

    def current(self, db: Session) -> Catalogue:
        catalogue, fingerprint = self._catalogue, db.connection().scalar(self._fingerprint)
        if fingerprint != catalogue.fingerprint:
            catalogue = Catalogue(fingerprint)
            for snippet, title in db.exec(self._snippets):
                catalogue.add(snippet, title)
            self._catalogue = catalogue
        return catalogue


_cache = lru_cache(maxsize=32)(_Cache)


def catalogue_of(db: Session, user_id: int, scope: Condition) -> Catalogue:
    """The visible snippets within `scope`, which should be a cached object."""
    return _cache(user_id, scope).current(db)


def _last_name(symbol: str) -> str:
    return symbol.replace("::", ".").removesuffix("()").rpartition(".")[2]
