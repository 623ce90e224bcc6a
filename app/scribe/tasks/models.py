from datetime import date, datetime

from sqlalchemy import Index, text
from sqlmodel import Field

from scribe.core.tables import Table, now, part_of, pointer_to, serial
from scribe.records.models import Detail

OPEN = ("todo", "in_progress")


class TaskDetail(Detail, table=True):
    __tablename__ = "tasks"
    __table_args__ = (
        Index("tasks_next_occurrence_idx", "next_occurrence", postgresql_where=text("next_occurrence IS NOT NULL")),
    )

    status: str = "todo"
    task_kind: str = "work"
    priority: str | None = None
    due_date: date | None = None
    milestone_id: int | None = pointer_to("records", index=True)
    order_index: int = 0
    """Its place among the steps of its milestone."""
    parent_id: int | None = pointer_to("records", index=True)
    caused_by_id: int | None = pointer_to("records", index=True)
    time_limit_minutes: int | None = None
    answer: str = ""
    recurrence: str | None = None
    next_occurrence: date | None = None
    """A day in the owner's time zone, whichever that is when the day comes."""
    occurrence_of_id: int | None = pointer_to("records", index=True)


class Dependency(Table, table=True):
    __tablename__ = "dependencies"

    task_id: int = part_of("records", primary_key=True)
    blocker_id: int = part_of("records", primary_key=True, index=True)


class TaskLog(Table, table=True):
    __tablename__ = "task_logs"

    id: int = serial()
    task_id: int = part_of("records", index=True)
    content: str
    author_id: int | None = pointer_to("users")
    session_id: str | None = None
    created_at: datetime = Field(default_factory=now)


class Claim(Table, table=True):
    __tablename__ = "claims"
    __table_args__ = (Index("claims_holder_idx", "task_id", unique=True, postgresql_where=text("state = 'held'")),)
    durability = "transient"

    task_id: int = part_of("records", primary_key=True)
    session_pk: int = part_of("claude_sessions", primary_key=True, index=True)
    state: str = "held"
    """Or `lapsed`: the session ended, or another took the task. The row stays for when the session resumes."""
    since: datetime = Field(default_factory=now)


class MilestoneDetail(Detail, table=True):
    __tablename__ = "milestones"

    status: str = "active"
    order_index: int = 0
