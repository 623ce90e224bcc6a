from datetime import date, datetime

from sqlmodel import Field

from scribe.core.tables import Table, now, part_of, serial


class Notification(Table, table=True):
    __tablename__ = "notifications"
    durability = "transient"

    id: int = serial()
    user_id: int = part_of("users", index=True)
    message: str
    record_id: int | None = part_of("records", default=None, index=True)
    """Its title is looked up when the notification is shown, and only for someone who may still see it."""
    path: str | None = None
    """The page to open, where there is no record."""
    created_at: datetime = Field(default_factory=now)
    is_read: bool = False


class DueMail(Table, table=True):
    """That a user has had the day's mail about tasks that are due."""

    __tablename__ = "due_mails"
    durability = "transient"

    user_id: int = part_of("users", primary_key=True)
    day: date = Field(primary_key=True)
