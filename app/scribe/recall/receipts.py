"""What each Claude session was sent, why, and at what cost."""

from collections import defaultdict

from sqlalchemy import func, select
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.database import paginate
from scribe.core.errors import NotFound
from scribe.core.schemas import Line, Output, Page, Paged, Timestamp
from scribe.recall.models import DeliveredBlock, DeliveredRecord, Delivery
from scribe.records.access import visible
from scribe.records.models import Record
from scribe.sessions.models import ClaudeSession

_COST = func.coalesce(func.sum(Delivery.characters).filter(col(Delivery.state) != "lost"), 0)


class ReceiptRead(Paged):
    session_id: Line = "current"


class ReceiptSummary(Output):
    session_id: str
    repository: str
    branch: str
    last_seen_at: Timestamp
    deliveries: int
    characters: int


class SentItem(Output):
    id: int | None = None
    """Null for a block of plain text."""
    kind: str | None = None
    title: str
    arm: str
    reason: str
    score: float | None = None
    opened_at: Timestamp | None = None


class Sent(Output):
    id: int
    created_at: Timestamp
    agent_id: str
    surface: str
    excerpt: str
    characters: int
    state: str
    items: list[SentItem] = []


class Receipt(Page[Sent]):
    characters: int


def list_receipts(call: Call, page: Paged) -> Page[ReceiptSummary]:
    rows = select(*ClaudeSession.columns(), func.count(col(Delivery.id)).label("deliveries"), _COST.label("characters"))
    rows = rows.outerjoin_from(ClaudeSession, Delivery).where(col(ClaudeSession.user_id) == call.user.id)
    newest_first = rows.group_by(col(ClaudeSession.id)).order_by(col(ClaudeSession.last_seen_at).desc())
    return paginate(call.db, newest_first, page, ReceiptSummary)


def receipt(call: Call, args: ReceiptRead) -> Receipt:
    session_id = call.agent.session_id if call.agent and args.session_id == "current" else args.session_id
    session_pk = call.db.scalar(select(col(ClaudeSession.id)).filter_by(user_id=call.user.id, session_id=session_id))
    if session_pk is None:
        raise NotFound(f"There is no receipt for the session {session_id}. Sessions are kept for 30 days.")
    own = col(Delivery.session_pk) == session_pk
    page = paginate(call.db, select(*Delivery.columns()).where(own).order_by(col(Delivery.id)), args, Sent)
    ids = [sent.id for sent in page.items]
    records = (
        select(*DeliveredRecord.columns(), col(Record.id), col(Record.kind), col(Record.title))
        .join_from(DeliveredRecord, Record)
        .where(col(DeliveredRecord.delivery_id).in_(ids), visible(call.user.id))
    )
    blocks = select(*DeliveredBlock.columns(), col(DeliveredBlock.key).label("title"))
    items = defaultdict(list)
    for rows in (records, blocks.where(col(DeliveredBlock.delivery_id).in_(ids))):
        for row in call.db.execute(rows).mappings():
            items[row["delivery_id"]].append(SentItem.model_validate(row))
    for sent in page.items:
        sent.items = items[sent.id]
    return Receipt(items=page.items, total=page.total, characters=call.db.scalar(select(_COST).where(own)) or 0)
