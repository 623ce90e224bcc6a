from typing import Any

from sqlalchemy import UniqueConstraint

from scribe.core.tables import Table, json_object, part_of, serial


class StoredOptions(Table, table=True):
    __tablename__ = "options"
    __table_args__ = (UniqueConstraint("user_id", "section", postgresql_nulls_not_distinct=True),)

    id: int = serial()
    user_id: int | None = part_of("users")
    """None for the instance's settings."""
    section: str
    chosen: dict[str, Any] = json_object()
    """Only what differs from the defaults, so that a later release can improve those."""
