"""A task's work logs. They are searchable, and do not raise its version."""

from sqlalchemy import bindparam, case, func, select
from sqlmodel import Session, col

from scribe.accounts.models import User
from scribe.core.call import Call
from scribe.core.schemas import Page, Paged
from scribe.index import chunks
from scribe.index.chunks import Passage
from scribe.tasks.models import TaskLog
from scribe.tasks.schemas import Log, NewLog

_PART = "log"
_IS_OWN = col(TaskLog.author_id) == bindparam("user_id")
_LATEST = (
    select(
        col(TaskLog.id),
        col(TaskLog.content),
        col(TaskLog.created_at),
        case((~_IS_OWN, col(User.name))).label("author"),
        case((_IS_OWN, col(TaskLog.session_id))).label("session_id"),
        func.count().over().label("total"),
    )
    .outerjoin_from(TaskLog, User)
    .where(col(TaskLog.task_id) == bindparam("id"))
    .order_by(col(TaskLog.id).desc())
    .limit(bindparam("most"))
    .offset(bindparam("skipped"))
)


def add_log(call: Call, task_id: int, content: str) -> NewLog:
    session_id = call.agent.session_id if call.agent else None
    log = TaskLog(task_id=task_id, content=content, author_id=call.user.id, session_id=session_id)
    call.db.add(log)
    call.db.flush()
    chunks.add(call.db, task_id, [Passage(content, part=_PART)])
    return NewLog(**log.model_dump(), author=None)


def latest_logs(call: Call, task_id: int, page: Paged) -> Page[Log]:
    arguments = {"id": task_id, "user_id": call.user.id, "most": page.limit, "skipped": page.offset}
    rows = call.db.connection().execute(_LATEST, arguments).mappings().all()
    total = rows[0]["total"] if rows else page.offset and latest_logs(call, task_id, Paged(limit=1)).total
    return Page[Log](items=list(map(Log.model_validate, rows)), total=total)


def log_passages(db: Session, task_id: int) -> list[Passage]:
    contents = db.scalars(select(col(TaskLog.content)).where(col(TaskLog.task_id) == task_id))
    return [Passage(content, part=_PART) for content in contents]
