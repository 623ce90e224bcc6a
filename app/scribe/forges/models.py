from datetime import datetime

from sqlalchemy import UniqueConstraint

from scribe.core.tables import Table, part_of, serial


class Forge(Table, table=True):
    """One user's connection."""

    __tablename__ = "forges"
    __table_args__ = (UniqueConstraint("user_id", "url"),)

    id: int = serial()
    user_id: int = part_of("users")
    kind: str
    url: str
    sealed_token: str
    sealed_webhook_secret: str
    problem: str = ""
    """Why it could not be read the last time."""
    paused_until: datetime | None = None
    """Until when the forge has asked not to be called."""
    last_push_at: datetime | None = None
