from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from scribe.core.tables import Table, now, part_of, pointer_to, serial


class ClaudeSession(Table, table=True):
    __tablename__ = "claude_sessions"
    __table_args__ = (UniqueConstraint("user_id", "session_id"),)
    durability = "transient"

    id: int = serial()
    user_id: int = part_of("users")
    session_id: str
    repository: str = ""
    """The identity of the repository that the session was last in, as bindings name it."""
    branch: str = ""
    bound_project_id: int | None = pointer_to("records")
    """The project that the user has bound to that repository."""
    entered_project_id: int | None = pointer_to("records")
    """A project chosen with `enter_project`. It steers new records, but not what hooks offer."""
    primed: bool = False
    """Whether the main context has been sent its primer."""
    recording: str = "nothing"
    """Since its last commit: `nothing` or `recorded`. A commit with nothing makes it `overdue`, then `reminded`."""
    started_at: datetime = Field(default_factory=now)
    last_seen_at: datetime = Field(default_factory=now)
    ended_at: datetime | None = None

    @property
    def project_id(self) -> int | None:
        return self.entered_project_id or self.bound_project_id


class ToolUse(Table, table=True):
    """An MCP call names no session, only its tool-use id. The plugin reports that id just before the call."""

    __tablename__ = "tool_uses"
    durability = "transient"

    user_id: int = part_of("users", primary_key=True)
    use_id: str = Field(primary_key=True)
    session_pk: int = part_of("claude_sessions", index=True)
    agent_id: str = ""
    created_at: datetime = Field(default_factory=now)
