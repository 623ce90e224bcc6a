from datetime import date, datetime

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from scribe.core.tables import Table, now, part_of, pointer_to, serial


class AuditEntry(Table, table=True):
    __tablename__ = "audit_entries"

    id: int = serial()
    created_at: datetime = Field(default_factory=now, index=True)
    user_id: int | None = pointer_to("users", index=True)
    user_name: str
    """As it was then, so that the entry outlives the account."""
    action: str
    channel: str
    detail: str = ""
    """Ids, roles and addresses. Never a secret or a record's text."""


class ErrorEntry(Table, table=True):
    __tablename__ = "error_entries"
    durability = "transient"

    id: int = serial()
    created_at: datetime = Field(default_factory=now, index=True)
    level: str
    source: str
    message: str


class Usage(Table, table=True):
    __tablename__ = "usage"
    __table_args__ = (UniqueConstraint("day", "user_id", "operation", "channel"),)
    durability = "transient"

    id: int = serial()
    day: date
    user_id: int = part_of("users", index=True)
    operation: str
    channel: str
    calls: int
    refusals: int
    seconds: float
