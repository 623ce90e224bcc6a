"""What a session leaves for the next one in its project and branch, in case Claude wrote nothing down."""

import re
from datetime import timedelta
from typing import Any

from sqlalchemy import or_, select
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col, delete

from scribe.core.call import Call
from scribe.core.database import Rows, as_object, paginate
from scribe.core.redaction import redact_overheard
from scribe.core.schemas import Page
from scribe.core.tables import now
from scribe.options import service as options
from scribe.recall.handoff_models import Handoff
from scribe.recall.handoff_schemas import HandoffList, HandoffOptions, KeptHandoff
from scribe.recall.schemas import HookEvent
from scribe.records.access import visible, visible_ids
from scribe.records.models import Record
from scribe.sessions import service as sessions
from scribe.sessions.models import ClaudeSession
from scribe.tasks.conditions import IDLE_LIMIT
from scribe.tasks.models import Claim

_KEPT_FOR = timedelta(days=30)
_ANSWER_CHARACTERS, _SUMMARY_CHARACTERS = 500, 800
_SUMMARY_START = "<summary>"
_FIELD_OF_EVENT = {"turn_end": "answer", "session_end": "answer", "compacted": "summary"}
# Saving these would feed Scribe's own words back to it, as though they were findings.
_SCRIBE_SAYS = re.compile(
    r"""</?(?:summary|system-reminder)>
    | (?:Scribe[ ]holds[ ]these | Scribe[ ]project[ ]\# | Scribe:[ ] | Handoff[ ]from[ ]the[ ]last[ ]session
        | The[ ]user's[ ]layout[ ]for).*
      (?:\n(?:Projects[ ]with[ ]this[ ]remote | create_project[ ]makes).*)?
    | ^[ \t>]*(?:[-*][ ])?\[[a-z_ ]{1,30}\][ ]\#\d.*
    | ^[ \t]*(?:Log[ ]\(.{1,80}\) | Task[ ]held | Project[ ]goal | Left[ ]out):[ ].*
    | ^[ ][ ](?:Last[ ]answer | Summary):[ ].*
    | ^(?:This[ ]session[ ](?:no[ ]longer[ ])?holds | Active[ ]plans | Open[ ]tasks[ ]that[ ]are[ ].{5,20}
        | Held[ ]by[ ]other[ ]sessions | Systems):$""",
    re.VERBOSE | re.MULTILINE,
)


def keep(call: Call, session: ClaudeSession, event: HookEvent) -> None:
    """Each last answer is noted as it comes, since the end of a session carries none, and a crash has no end."""
    field, project_id = _FIELD_OF_EVENT.get(event.event), session.bound_project_id or session.entered_project_id
    if not (field and project_id and call.user.can_write) or event.agent_id:
        return
    if not options.read(call.db, HandoffOptions, call.user.id).enabled:
        return
    held = select(col(Claim.task_id)).filter_by(session_pk=session.id, state="held").order_by(col(Claim.since).desc())
    noted: dict[str, Any] = {"task_id": held.limit(1).scalar_subquery(), "updated_at": now()}
    noted |= {"project_id": project_id, "branch": session.branch}
    if text := _abridged(event.text, _SUMMARY_CHARACTERS if field == "summary" else _ANSWER_CHARACTERS):
        noted |= {"answer": ""} | {field: text}
    if event.event != "turn_end":
        noted["is_handed_over"] = True
    row = insert(Handoff).values(session_pk=session.id, user_id=call.user.id, **noted)
    call.db.connection().execute(row.on_conflict_do_update(index_elements=["session_pk"], set_=noted))


def latest_for_session(call: Call, project_id: int | None, source: str) -> KeptHandoff | None:
    session = sessions.current(call)
    if project_id is None:
        return None
    rows = _shown(call).where(col(Handoff.project_id) == project_id)
    if session and session.repository:
        rows = rows.where(col(Handoff.branch) == session.branch)
    if session and source == "compact":
        # Its own context is the better account, unless the handoff is this very summary.
        rows = rows.where(col(Handoff.session_pk) == session.id, col(Handoff.answer) == "")
    found = call.db.execute(rows.limit(1)).mappings().first()
    return KeptHandoff.model_validate(found) if found else None


def list_handoffs(call: Call, args: HandoffList) -> Page[KeptHandoff]:
    rows = _shown(call).where(col(Handoff.project_id).in_(visible_ids(call.user.id)))
    if args.project_id:
        rows = rows.where(col(Handoff.project_id) == args.project_id)
    return paginate(call.db, rows, args, KeptHandoff)


def discard(call: Call, handoff_id: int | None = None) -> None:
    """Without an id, all of the caller's."""
    own = delete(Handoff).where(col(Handoff.user_id) == call.user.id)
    call.db.exec(own.where(col(Handoff.session_pk) == handoff_id) if handoff_id else own)


def forget_old(db: Session) -> None:
    db.exec(delete(Handoff).where(col(Handoff.updated_at) < now() - _KEPT_FOR))


def _shown(call: Call) -> Rows:
    """Newest first. A session that is still at work has handed nothing over."""
    task = select(col(Record.id), col(Record.title)).where(col(Record.id) == Handoff.task_id, visible(call.user.id))
    held = as_object(task.correlate(Handoff))
    columns = [column for column in Handoff.columns() if column.name in KeptHandoff.model_fields]
    return (
        select(col(Handoff.session_pk).label("id"), *columns, held.label("task"))
        .where(col(Handoff.user_id) == call.user.id, col(Handoff.updated_at) > now() - _KEPT_FOR)
        .where(or_(col(Handoff.is_handed_over), col(Handoff.updated_at) < now() - IDLE_LIMIT))
        .where(or_(col(Handoff.summary) != "", col(Handoff.answer) != "", held.is_not(None)))
        .order_by(col(Handoff.updated_at).desc())
    )


def _abridged(text: str, length: int) -> str:
    """The start says what the work was, and the end what comes next."""
    if text.lstrip().startswith("<analysis>"):
        text = text.partition(_SUMMARY_START)[2] or text
    text = " ".join(_SCRIBE_SAYS.sub("", redact_overheard(text)).split())
    head = length // 3
    return text if len(text) <= length else f"{text[:head]} … {text[head + 3 - length :]}"
