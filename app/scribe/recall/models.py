from datetime import datetime
from typing import Any

from sqlalchemy import Index
from sqlmodel import Field

from scribe.core.tables import Table, json_object, now, part_of, serial


class Delivery(Table, table=True):
    """A primer or menu that was sent. These rows are both the log and each agent's seen-set."""

    __tablename__ = "deliveries"
    __table_args__ = (Index("deliveries_agent_idx", "session_pk", "agent_id"),)
    durability = "transient"

    id: int = serial()
    session_pk: int = part_of("claude_sessions")
    agent_id: str
    event_id: str | None = None
    surface: str
    excerpt: str = ""
    """The redacted start of what was matched. The rest is never stored."""
    characters: int
    state: str = "in_context"
    """Or `lost`, if it never reached Claude, or `compacted`."""
    created_at: datetime = Field(default_factory=now, index=True)


class DeliveredRecord(Table, table=True):
    __tablename__ = "delivered_records"
    durability = "transient"

    delivery_id: int = part_of("deliveries", primary_key=True)
    record_id: int = part_of("records", primary_key=True, index=True)
    version: int
    arm: str
    score: float | None = None
    reason: str
    opened_at: datetime | None = None
    """When Claude went on to open the record, in that session."""


class DeliveredBlock(Table, table=True):
    __tablename__ = "delivered_blocks"
    durability = "transient"

    delivery_id: int = part_of("deliveries", primary_key=True)
    key: str = Field(primary_key=True)
    arm: str
    reason: str


class TuningChange(Table, table=True):
    __tablename__ = "tuning_changes"

    id: int = serial()
    user_id: int = part_of("users", index=True)
    subject: str
    """A surface or an arm."""
    before: dict[str, Any] = json_object()
    after: dict[str, Any] = json_object()
    reason: str
    channel: str
    created_at: datetime = Field(default_factory=now)
