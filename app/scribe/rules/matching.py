"""The rules and lessons in force for one user in one project, compiled for matching."""

import threading
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from sqlalchemy import func, select
from sqlmodel import Session, col

from scribe.index.chunks import StoredChunk, stored_chunks
from scribe.index.embedder import embedder
from scribe.records.access import visible
from scribe.records.filters import Condition, of_kinds
from scribe.records.models import Record
from scribe.rules.checks import in_force, today
from scribe.rules.cues import CueIndex
from scribe.rules.meaning import MeaningIndex, Profile
from scribe.rules.models import LessonDetail, RuleDetail
from scribe.rules.service import LESSON, RULE

_MOST_EMBEDDED_AT_ONCE = 40


@dataclass
class RuleIndex:
    versions: dict[int, int] = field(default_factory=dict)
    """Of each rule and lesson in force."""
    cues: CueIndex = field(default_factory=CueIndex)
    holds: CueIndex = field(default_factory=CueIndex)
    mounted: dict[str, list[int]] = field(default_factory=dict)
    """By moment."""
    meaning: MeaningIndex = field(default_factory=lambda: MeaningIndex({}))


def rules_in(db: Session, user_id: int, scope: Condition) -> RuleIndex:
    """The visible ones within `scope`, less those that have lapsed or are overridden there."""
    return _cache(user_id, scope).current(db)


def embedded_chunks(db: Session, rule_ids: list[int], most_embedded: int) -> dict[int, list[StoredChunk]]:
    """Of the rules that have all their vectors. Some are made here, so that a new rule works at once."""
    if embedder.state != "ready" or not rule_ids:
        return {}
    by_rule: defaultdict[int, list[StoredChunk]] = defaultdict(list)
    for chunk in stored_chunks(db, rule_ids):
        if chunk.vector is None and most_embedded:
            chunk, most_embedded = replace(chunk, vector=embedder.embed_query(chunk.text)), most_embedded - 1
        by_rule[chunk.record_id].append(chunk)
    return {rule_id: chunks for rule_id, chunks in by_rule.items() if all(chunk.vector is not None for chunk in chunks)}


class _Cache:
    """Each use checks the compiled index against the database, so replicas never go stale."""

    def __init__(self, user_id: int, scope: Condition) -> None:
        self._where = (visible(user_id), of_kinds(RULE.name, LESSON.name), scope)
        self._fingerprint = select(func.sum(func.hashint8extended(Record.id, Record.version))).where(*self._where)
        self._compiled_at: object = None
        self._index = RuleIndex()
        self._profiles: dict[tuple[int, int], Profile] = {}  # by id and version
        self._compiling = threading.Lock()

    def current(self, db: Session) -> RuleIndex:
        state = (db.connection().scalar(self._fingerprint), today())
        with self._compiling:
            lacks_vectors = len(self._profiles) < len(self._index.versions) and embedder.state == "ready"
            if state != self._compiled_at or lacks_vectors:
                self._index, self._compiled_at = self._compile(db), state
            return self._index

    def _compile(self, db: Session) -> RuleIndex:
        rules, lessons = self._rows(db, RuleDetail, in_force()), self._rows(db, LessonDetail)
        overridden = {rule["overrides_id"] for rule in rules}
        index = RuleIndex()
        for rule in (*rules, *lessons):
            if rule["id"] not in overridden:
                index.versions[rule["id"]] = rule["version"]
                index.cues.add(rule["id"], rule["commands"], rule["writes"], rule.get("errors", []))
                if rule.get("hold"):
                    index.holds.add(rule["id"], rule["commands"])
                for moment in rule["moments"]:
                    index.mounted.setdefault(moment, []).append(rule["id"])
        known = {key: self._profiles[key] for key in index.versions.items() if key in self._profiles}
        missing = [rule_id for rule_id, version in index.versions.items() if (rule_id, version) not in known]
        made = embedded_chunks(db, missing, _MOST_EMBEDDED_AT_ONCE)
        self._profiles = known | {
            (rule_id, index.versions[rule_id]): Profile.of(chunks) for rule_id, chunks in made.items()
        }
        index.meaning = MeaningIndex({rule_id: profile for (rule_id, _), profile in self._profiles.items()})
        return index

    def _rows(self, db: Session, detail: type[RuleDetail | LessonDetail], *where: Condition) -> list[Any]:
        rows = select(col(Record.version), *detail.columns()).join_from(Record, detail, col(detail.id) == Record.id)
        return list(db.execute(rows.where(*self._where, *where).order_by(col(Record.id))).mappings())


@lru_cache(maxsize=64)
def _cache(user_id: int, scope: Condition) -> _Cache:
    return _Cache(user_id, scope)
