"""The arms that find rules and lessons."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import CompoundSelect, union
from sqlmodel import col, select

from scribe.core.call import Call
from scribe.recall.moments import with_lead_ins
from scribe.recall.offers import Offer
from scribe.recall.situation import Situation
from scribe.records.models import Link, Record
from scribe.rules.models import Illustration
from scribe.rules.moments import MOMENTS
from scribe.rules.service import RULE
from scribe.rules.shell import only_reads

_MOST_BY_MEANING = 3
_SHARE_OF_BEST = 0.85
_MOST_RELATED = 5


def by_cue(call: Call, situation: Situation) -> Iterable[Offer]:
    """Where several match, the nearest in meaning comes first."""
    scores = situation.rule_scores if len(situation.cued) > 1 else {}
    for rule_id in sorted(situation.cued, key=lambda rule_id: -scores.get(rule_id, 0)):
        yield Offer(rule_id, "cue", situation.cued[rule_id])


def by_meaning(call: Call, situation: Situation) -> Iterable[Offer]:
    if only_reads(situation.commands):
        return
    scores = situation.rule_scores
    floor = max([situation.tuning.rule_threshold, *(score * _SHARE_OF_BEST for score in scores.values())])
    uncued = sorted(scores.keys() - situation.cued.keys(), key=lambda rule_id: -scores[rule_id])
    for position, rule_id in enumerate(uncued, len(situation.cued)):
        is_due = scores[rule_id] >= floor and position < _MOST_BY_MEANING
        yield Offer(rule_id, "meaning", f"the {situation.surface} is close to it in meaning", scores[rule_id], is_due)


def by_moment(call: Call, situation: Situation) -> Iterable[Offer]:
    for moment, why in with_lead_ins(situation.moments).items():
        for rule_id in situation.rules.mounted.get(moment, ()):
            reason = f"{MOMENTS[moment].title}: {why}"
            yield Offer(rule_id, "start" if moment == "start" else "mounted", reason, repeats=moment != "start")


def related_to_mounted(call: Call, situation: Situation) -> Iterable[Offer]:
    """What a mounted rule links to, and the lessons that illustrate it."""
    if mounted := [offer.record_id for offer in by_moment(call, situation)]:
        related: CompoundSelect[Any] = union(
            select(Link.target_id).where(col(Link.source_id).in_(mounted)),
            select(Link.source_id).where(col(Link.target_id).in_(mounted), Link.written == ""),
            select(Illustration.lesson_id).where(col(Illustration.rule_id).in_(mounted)),
        )
        found = select(Record.id, Record.kind).where(col(Record.id).in_(related), situation.scope)
        found = found.where(col(Record.id).not_in(mounted), col(Record.deleted_at).is_(None))
        for record_id, kind in call.db.exec(found.order_by(col(Record.updated_at).desc()).limit(_MOST_RELATED)):
            if kind != RULE.name or record_id in situation.rules.versions:
                yield Offer(record_id, "related", "it goes with a rule of this moment")
