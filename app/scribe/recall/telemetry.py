"""What recall showed a user's sessions, and what they went on to open."""

from datetime import date, timedelta
from typing import Any

from pydantic import Field
from sqlalchemy import Date, cast, func, null, select, union_all
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.schemas import Input, Output, Reply, Timestamp
from scribe.core.tables import now
from scribe.recall.models import DeliveredBlock, DeliveredRecord, Delivery
from scribe.records.access import visible
from scribe.records.filters import of_kinds
from scribe.records.models import Record
from scribe.rules.service import LESSON, RULE
from scribe.sessions.models import ClaudeSession

_MOST_NAMED = 25
_NOISY_FROM_SESSIONS = 5
_NOISY_FROM_SHARE = 0.3
_RARELY_OPENED = 0.1


class Period(Input):
    days: int = Field(default=30, ge=1, le=30)


class Counts(Output):
    shown: int
    opened: int


class ArmCounts(Counts):
    arm: str


class DayCounts(Counts):
    day: date


class NamedRule(Output):
    id: int
    kind: str
    title: str
    created_at: Timestamp


class NoisyRule(NamedRule, Counts):
    sessions: int


class Telemetry(Reply):
    sessions: int
    characters: int
    arms: list[ArmCounts]
    days: list[DayCounts]
    noisy: list[NoisyRule]
    """Matched in many sessions, and hardly ever opened."""
    never_fired: list[NamedRule]
    """The oldest rules and lessons that were not sent in the period."""


def telemetry(call: Call, args: Period) -> Telemetry:
    since = now() - timedelta(days=args.days)
    own = select(col(ClaudeSession.id)).filter_by(user_id=call.user.id).where(col(ClaudeSession.last_seen_at) >= since)
    arrived = (col(Delivery.session_pk).in_(own), col(Delivery.created_at) >= since, col(Delivery.state) != "lost")
    when = (col(Delivery.session_pk), cast(func.timezone("UTC", Delivery.created_at), Date).label("day"))
    sent: Any = union_all(
        select(col(DeliveredRecord.record_id), col(DeliveredRecord.opened_at), col(DeliveredRecord.arm), *when)
        .join_from(DeliveredRecord, Delivery)
        .where(*arrived),
        select(null(), null(), col(DeliveredBlock.arm), *when).join_from(DeliveredBlock, Delivery).where(*arrived),
    ).subquery()
    shown, opened = func.count().label("shown"), func.count(sent.c.opened_at).label("opened")
    sessions = call.db.scalar(select(func.count()).select_from(own.subquery())) or 0
    reached = func.count(sent.c.session_pk.distinct()).label("sessions")
    rules = select(*(col(getattr(Record, name)) for name in NamedRule.model_fields)).where(
        visible(call.user.id), of_kinds(RULE.name, LESSON.name)
    )
    noisy = (
        rules.add_columns(shown, opened, reached)
        .join(sent, sent.c.record_id == Record.id)
        .where(sent.c.arm.in_(["cue", "meaning"]))
        .group_by(col(Record.id))
        .having(reached >= max(_NOISY_FROM_SESSIONS, _NOISY_FROM_SHARE * sessions))
        .having(opened < shown * _RARELY_OPENED)
    )
    unsent = col(Record.id).not_in(select(sent.c.record_id).where(sent.c.record_id.is_not(None)))
    tables = {
        "arms": select(sent.c.arm, shown, opened).group_by(sent.c.arm).order_by(shown.desc(), sent.c.arm),
        "days": select(sent.c.day, shown, opened).group_by(sent.c.day).order_by(sent.c.day),
        "noisy": noisy.order_by(shown.desc()).limit(_MOST_NAMED),
        "never_fired": rules.where(unsent).order_by(col(Record.id)).limit(_MOST_NAMED),
    }
    characters = call.db.scalar(select(func.coalesce(func.sum(Delivery.characters), 0)).where(*arrived))
    rows = {name: call.db.execute(statement).mappings().all() for name, statement in tables.items()}
    return Telemetry.model_validate(rows | {"sessions": sessions, "characters": characters})
