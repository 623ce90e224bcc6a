from datetime import date
from typing import Annotated

from pydantic import Field

from scribe.accounts.schemas import Email
from scribe.core.schemas import ById, Id, Input, Line, Output, Paged, Reply, Timestamp
from scribe.index.embedder import State
from scribe.options.schemas import Options

Days = Annotated[int, Field(ge=1, le=3650)]


class UserList(Paged):
    q: str = Field(default="", max_length=200)


class UserUpdate(ById):
    name: Line | None = None
    email: Email | None = None
    """Setting it, even to what it was, vouches for it."""
    is_admin: bool | None = None
    is_disabled: bool | None = None


class UserListing(Output):
    id: int
    email: str
    email_verified: bool
    name: str
    is_admin: bool
    created_at: Timestamp
    disabled_at: Timestamp | None


class ManagedUser(Reply, UserListing):
    pass


class InviteCreate(Input):
    email: Email
    is_admin: bool = False


class Invite(Output):
    id: int
    email: str
    is_admin: bool
    expires_at: Timestamp


class NewInvite(Reply):
    link: str
    """Shown once. Only a path while no public URL is set."""
    mailed: bool


class LogOptions(Options):
    section = "logs"

    audit_days: Days = 365
    """How long the audit log is kept."""
    error_days: Days = 30
    """How long warnings and errors are kept."""
    usage_days: Days = 90
    """How long counts of calls are kept."""


class LogList(UserList):
    since: date | None = None
    until: date | None = None


class UserLogList(LogList):
    user_id: Id | None = None


class AuditListing(Output):
    id: int
    created_at: Timestamp
    user_name: str
    action: str
    channel: str
    detail: str


class ErrorListing(Output):
    id: int
    created_at: Timestamp
    level: str
    source: str
    message: str


class UsageListing(Output):
    id: int
    day: date
    user_name: str
    operation: str
    channel: str
    calls: int
    refusals: int
    mean_milliseconds: float


class TableSize(Output):
    name: str
    rows: int
    """An estimate."""
    bytes: int


class InstanceState(Reply):
    versions: dict[str, str]
    embedding_model: str
    embedder: State
    pending_embeddings: int
    jobs: dict[str, int]
    """How many are in each state."""
    database_bytes: int
    tables: list[TableSize]
