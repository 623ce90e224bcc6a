import secrets
from datetime import datetime

from sqlmodel import Field

from scribe.core.tables import Table


class BackupState(Table, table=True):
    """A single row. It is not backed up, so that a restored copy never prunes the archives of its original."""

    __tablename__ = "backup_state"
    durability = "transient"

    id: int = Field(default=1, primary_key=True, sa_column_kwargs={"autoincrement": False})
    instance: str = Field(default_factory=lambda: secrets.token_hex(4))
    last_success_at: datetime | None = None
    last_failure_at: datetime | None = None
    problem: str = ""
