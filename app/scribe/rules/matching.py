"""Which rules are due: by exact cues first, and by meaning second."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from sqlalchemy import func, select
from sqlmodel import Session, col

from scribe.index.chunks import StoredChunk, stored_chunks
from scribe.index.embedder import embedder
from scribe.index.query import Query
from scribe.records.access import visible
from scribe.records.filters import Condition, of_kinds
from scribe.records.models import Record
from scribe.rules.cues import CueIndex, Write
from scribe.rules.meaning import MeaningIndex, Profile
from scribe.rules.models import RuleDetail
from scribe.rules.service import RULE
from scribe.rules.shell import Command

_MOST_EMBEDDED_AT_ONCE = 40


@dataclass(frozen=True)
class RuleMatch:
    rule_id: int
    score: float
    """How closely its meaning matches."""
    cue: str | None = None
    """The exact cue that matched, in words."""


def match_rules(
    user_id: int, scope: Condition, query: Query, commands: Sequence[Command] = (), writes: Sequence[Write] = ()
) -> list[RuleMatch]:
    """The visible rules within `scope` whose cues match, then those nearest in meaning. Best first."""
    cues, meaning = _rule_set(user_id, scope).current(query.db)
    cued = {rule: why for command in commands for rule, why in cues.at_command(command)}
    cued |= {rule: why for write in writes for rule, why in cues.at_write(write)}
    scores = dict.fromkeys(cued, 0.0) | meaning.scores(query, set(cued))
    matches = [RuleMatch(rule, float(score), cued.get(rule)) for rule, score in scores.items()]
    return sorted(matches, key=lambda match: (match.cue is None, -match.score))


@dataclass
class _Compiled:
    fingerprint: object = None
    cues: CueIndex = field(default_factory=CueIndex)
    meaning: MeaningIndex = field(default_factory=lambda: MeaningIndex({}))
    profiles: dict[tuple[int, int], Profile] = field(default_factory=dict)
    """By id and version."""
    is_whole: bool = True


class _RuleSet:
    """A cache of compiled rules. Each use checks it against the database, so replicas never go stale."""

    def __init__(self, user_id: int, scope: Condition) -> None:
        where = (visible(user_id), of_kinds(RULE.name), scope)
        self._fingerprint = select(func.sum(func.hashint8extended(Record.id, Record.version))).where(*where)
        detail = (col(RuleDetail.commands), col(RuleDetail.writes))
        self._rules = (
            select(col(Record.id), col(Record.version), *detail)
            .join(RuleDetail, col(RuleDetail.id) == Record.id)
            .where(*where)
        )
        self._compiled = _Compiled()
        self._compiling = threading.Lock()

    def current(self, db: Session) -> tuple[CueIndex, MeaningIndex]:
        fingerprint = db.connection().scalar(self._fingerprint)
        with self._compiling:
            known = self._compiled
            if fingerprint != known.fingerprint or (not known.is_whole and embedder.state == "ready"):
                self._compiled = self._compile(db, fingerprint, known.profiles)
            return self._compiled.cues, self._compiled.meaning

    def _compile(self, db: Session, fingerprint: object, known: dict[tuple[int, int], Profile]) -> _Compiled:
        cues, versions = CueIndex(), {}
        for rule_id, version, commands, writes in db.execute(self._rules):
            cues.add(rule_id, commands, writes)
            versions[rule_id] = version
        profiles = {key: known[key] for key in versions.items() if key in known}
        missing = [rule_id for rule_id, version in versions.items() if (rule_id, version) not in profiles]
        profiles |= {(rule_id, versions[rule_id]): profile for rule_id, profile in _profiles(db, missing).items()}
        meaning = MeaningIndex({rule_id: profile for (rule_id, _), profile in profiles.items()})
        return _Compiled(fingerprint, cues, meaning, profiles, is_whole=len(profiles) == len(versions))


def _profiles(db: Session, rule_ids: list[int]) -> dict[int, Profile]:
    """A few vectors that the indexer has yet to reach are made here, so that a new rule works at once."""
    if embedder.state != "ready":
        return {}
    by_rule: defaultdict[int, list[StoredChunk]] = defaultdict(list)
    allowance = _MOST_EMBEDDED_AT_ONCE
    for chunk in stored_chunks(db, rule_ids):
        if chunk.vector is None and allowance:
            chunk, allowance = replace(chunk, vector=embedder.embed_query(chunk.text)), allowance - 1
        by_rule[chunk.record_id].append(chunk)
    return {
        rule_id: Profile.of(chunks)
        for rule_id, chunks in by_rule.items()
        if all(chunk.vector is not None for chunk in chunks)
    }


@lru_cache(maxsize=64)
def _rule_set(user_id: int, scope: Condition) -> _RuleSet:
    return _RuleSet(user_id, scope)
