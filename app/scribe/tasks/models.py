from datetime import datetime

from sqlmodel import Field

from scribe.core.tables import Table, now, part_of, pointer_to, serial
from scribe.records.models import Detail

OPEN = ("todo", "in_progress")


class TaskDetail(Detail, table=True):
    __tablename__ = "tasks"

    status: str = "todo"


class TaskLog(Table, table=True):
    __tablename__ = "task_logs"

    id: int = serial()
    task_id: int = part_of("records", index=True)
    content: str
    author_id: int | None = pointer_to("users")
    session_id: str | None = None
    created_at: datetime = Field(default_factory=now)
