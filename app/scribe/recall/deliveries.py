"""The log of what was sent, and from it what each agent has seen."""

from datetime import timedelta

from sqlalchemy import bindparam, func, insert, select
from sqlmodel import Session, col, delete, update

from scribe.core.call import Agent
from scribe.core.redaction import redact
from scribe.core.tables import now
from scribe.recall.menu import Menu
from scribe.recall.models import DeliveredRecord, Delivery
from scribe.recall.wording import shorten

_KEPT_FOR = timedelta(days=30)
_EXCERPT_CHARACTERS = 200
_IN_CONTEXT = col(Delivery.state) == "in_context"
_SEEN = (
    select(col(DeliveredRecord.record_id), func.max(DeliveredRecord.version))
    .join(Delivery)
    .where(col(Delivery.session_pk) == bindparam("session"), col(Delivery.agent_id) == bindparam("agent"), _IN_CONTEXT)
    .group_by(col(DeliveredRecord.record_id))
)
_ADD_DELIVERY = insert(Delivery).returning(col(Delivery.id))
_ADD_RECORDS = insert(DeliveredRecord)


def seen_by(db: Session, agent: Agent) -> dict[int, int]:
    """The version of each record that is in the agent's context."""
    rows = db.connection().execute(_SEEN, {"session": agent.session_pk, "agent": agent.agent_id})
    return {record_id: version for record_id, version in rows}  # noqa: C416 (a result is no mapping)


def log(db: Session, agent: Agent, menu: Menu, surface: str, *, matched: str = "", event_id: str = "") -> None:
    if not menu.text:
        return
    sent = {"session_pk": agent.session_pk, "agent_id": agent.agent_id, "event_id": event_id or None}
    about = {"surface": surface, "excerpt": shorten(redact(matched)[0], _EXCERPT_CHARACTERS)}
    delivery_id = db.connection().scalar(_ADD_DELIVERY, sent | about | {"characters": len(menu.text)})
    rows = [vars(offer) | {"delivery_id": delivery_id, "version": record.version} for record, offer in menu.shown]
    if rows:
        db.connection().execute(_ADD_RECORDS, rows)


def mark_lost(db: Session, agent: Agent, event_ids: list[str]) -> None:
    lost = update(Delivery).where(col(Delivery.session_pk) == agent.session_pk, col(Delivery.event_id).in_(event_ids))
    db.exec(lost.where(_IN_CONTEXT).values(state="lost"))


def clear_context(db: Session, agent: Agent) -> None:
    own = update(Delivery).filter_by(session_pk=agent.session_pk, agent_id=agent.agent_id)
    db.exec(own.where(_IN_CONTEXT).values(state="compacted"))


def forget_old(db: Session) -> None:
    db.exec(delete(Delivery).where(col(Delivery.created_at) < now() - _KEPT_FOR))
