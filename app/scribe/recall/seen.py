"""What is in an agent's context already, going by the log of deliveries."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import bindparam, null, select, union_all
from sqlmodel import Session, col

from scribe.core.call import Agent
from scribe.core.database import Rows
from scribe.core.tables import now
from scribe.recall.models import DeliveredBlock, DeliveredRecord, Delivery
from scribe.recall.offers import Block, Offer
from scribe.records.schemas import Summary

_REPEATED_WHEN_EDITED = {"rule", "lesson"}
_IN_CONTEXT = (
    col(Delivery.session_pk) == bindparam("session"),
    col(Delivery.agent_id) == bindparam("agent"),
    col(Delivery.state) == "in_context",
)
_RECORDS: Rows = select(
    col(DeliveredRecord.record_id), col(DeliveredRecord.version), null(), col(DeliveredRecord.arm)
).select_from(DeliveredRecord)
_BLOCKS: Rows = select(null(), null(), col(DeliveredBlock.key), col(DeliveredBlock.arm)).select_from(DeliveredBlock)
_SENT = union_all(
    *(rows.add_columns(col(Delivery.created_at)).join(Delivery).where(*_IN_CONTEXT) for rows in (_RECORDS, _BLOCKS))
).order_by("created_at")


@dataclass
class Seen:
    repeat_after: timedelta = timedelta.max
    versions: dict[int, int] = field(default_factory=dict)
    sent_at: dict[int | str, datetime] = field(default_factory=dict)
    """By record id or block key."""
    by_arm: dict[str, set[int]] = field(default_factory=dict)

    @classmethod
    def by(cls, db: Session, agent: Agent | None, repeat_after: timedelta) -> Seen:
        seen = cls(repeat_after)
        rows = db.connection().execute(_SENT, {"session": agent.session_pk, "agent": agent.agent_id}) if agent else ()
        for record_id, version, key, arm, sent_at in rows:
            seen.sent_at[record_id or key] = sent_at
            if record_id:
                seen.versions[record_id] = version
                seen.by_arm.setdefault(arm, set()).add(record_id)
        return seen

    def has_record(self, record: Summary, offer: Offer) -> bool:
        is_edited = record.kind in _REPEATED_WHEN_EDITED and self.versions.get(record.id) != record.version
        return not is_edited and self._has(record.id, offer.repeats)

    def has_block(self, block: Block) -> bool:
        return self._has(block.key, block.repeats)

    def _has(self, name: int | str, repeats: bool) -> bool:
        return name in self.sent_at and not (repeats and now() - self.sent_at[name] >= self.repeat_after)
