from datetime import datetime

from sqlmodel import Field

from scribe.core.tables import Table, now, part_of, pointer_to


class Handoff(Table, table=True):
    """It is no record: nobody else can see it, and no search finds it."""

    __tablename__ = "handoffs"
    durability = "transient"

    session_pk: int = part_of("claude_sessions", primary_key=True)
    user_id: int = part_of("users", index=True)
    project_id: int = part_of("records", index=True)
    branch: str = ""
    summary: str = ""
    answer: str = ""
    """The last one since the summary."""
    task_id: int | None = pointer_to("records", index=True)
    is_handed_over: bool = False
    """Whether the session has been compacted, or has ended."""
    updated_at: datetime = Field(default_factory=now)
