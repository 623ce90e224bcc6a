"""The log of what was sent."""

from datetime import timedelta

from sqlalchemy import bindparam, func, insert
from sqlmodel import Session, col, delete, update

from scribe.core.call import Agent
from scribe.core.redaction import redact_overheard
from scribe.core.tables import now
from scribe.recall.menu import Menu
from scribe.recall.models import DeliveredBlock, DeliveredRecord, Delivery
from scribe.recall.wording import shorten
from scribe.sessions.models import ClaudeSession

_KEPT_FOR = timedelta(days=30)
_EXCERPT_CHARACTERS = 200
_IN_CONTEXT = col(Delivery.state) == "in_context"
_ADD_DELIVERY = insert(Delivery).returning(col(Delivery.id))
_ADD_RECORDS = insert(DeliveredRecord)
_ADD_BLOCKS = insert(DeliveredBlock)
_OPEN = (
    update(DeliveredRecord)
    .where(col(DeliveredRecord.record_id) == bindparam("record"), col(DeliveredRecord.opened_at).is_(None))
    .where(col(DeliveredRecord.delivery_id) == Delivery.id, col(Delivery.session_pk) == bindparam("session"))
    .where(col(Delivery.agent_id) == bindparam("agent"))
    .values(opened_at=func.now())
)


def log(db: Session, agent: Agent, menu: Menu, surface: str, *, matched: str = "", event_id: str = "") -> None:
    if not menu.text:
        return
    sent = {"session_pk": agent.session_pk, "agent_id": agent.agent_id, "event_id": event_id or None}
    about = {
        "surface": surface,
        "excerpt": shorten(redact_overheard(matched[: 10 * _EXCERPT_CHARACTERS]), _EXCERPT_CHARACTERS),
    }
    delivery_id = db.connection().scalar(_ADD_DELIVERY, sent | about | {"characters": len(menu.text)})
    records = [
        {
            "record_id": record.id,
            "version": record.version,
            "arm": offer.arm,
            "score": offer.score,
            "reason": offer.reason,
        }
        for record, offer in menu.shown
    ]
    blocks = [{"key": block.key, "arm": block.arm, "reason": block.reason} for block in menu.blocks]
    for statement, rows in ((_ADD_RECORDS, records), (_ADD_BLOCKS, blocks)):
        if rows:
            db.connection().execute(statement, [row | {"delivery_id": delivery_id} for row in rows])


def mark_opened(db: Session, agent: Agent, record_id: int) -> None:
    db.connection().execute(_OPEN, {"record": record_id, "session": agent.session_pk, "agent": agent.agent_id})


def mark_lost(db: Session, agent: Agent, event_ids: list[str]) -> None:
    lost = update(Delivery).where(col(Delivery.session_pk) == agent.session_pk, col(Delivery.event_id).in_(event_ids))
    if "primer" in db.scalars(lost.where(_IN_CONTEXT).values(state="lost").returning(col(Delivery.surface))):
        db.get_one(ClaudeSession, agent.session_pk).primed = False


def clear_context(db: Session, agent: Agent) -> None:
    own = update(Delivery).filter_by(session_pk=agent.session_pk, agent_id=agent.agent_id)
    db.exec(own.where(_IN_CONTEXT).values(state="compacted"))


def forget_old(db: Session) -> None:
    db.exec(delete(Delivery).where(col(Delivery.created_at) < now() - _KEPT_FOR))
