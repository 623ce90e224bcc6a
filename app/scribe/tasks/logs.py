"""A task's work logs. They are searchable, and do not raise its version."""

from sqlalchemy import select
from sqlmodel import Session, col

from scribe.accounts.models import User
from scribe.core.call import Call
from scribe.core.database import paginate
from scribe.core.schemas import Page, Paged
from scribe.index import chunks
from scribe.index.chunks import Passage
from scribe.tasks.models import TaskLog
from scribe.tasks.schemas import Log, NewLog

_PART = "log"


def add_log(call: Call, task_id: int, content: str) -> NewLog:
    session_id = call.agent.session_id if call.agent else None
    log = TaskLog(task_id=task_id, content=content, author_id=call.user.id, session_id=session_id)
    call.db.add(log)
    call.db.flush()
    chunks.add(call.db, task_id, [Passage(content, part=_PART)])
    return NewLog(**log.model_dump(), author=None)


def latest_logs(call: Call, task_id: int, page: Paged) -> Page[Log]:
    author = select(col(User.name)).where(col(User.id) == TaskLog.author_id, col(User.id) != call.user.id)
    rows = select(*TaskLog.columns(), author.scalar_subquery().label("author")).where(col(TaskLog.task_id) == task_id)
    return paginate(call.db, rows.order_by(col(TaskLog.id).desc()), page, Log)


def log_passages(db: Session, task_id: int) -> list[Passage]:
    contents = db.scalars(select(col(TaskLog.content)).where(col(TaskLog.task_id) == task_id))
    return [Passage(content, part=_PART) for content in contents]
