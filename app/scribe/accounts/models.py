from datetime import datetime

from sqlmodel import Field

from scribe.core.tables import Table, now, part_of, serial


class User(Table, table=True):
    __tablename__ = "users"

    id: int = serial()
    email: str = Field(unique=True)
    """In lower case."""
    name: str
    password_hash: str | None = None
    is_admin: bool = False
    created_at: datetime = Field(default_factory=now)
    disabled_at: datetime | None = None


class Group(Table, table=True):
    __tablename__ = "groups"

    id: int = serial()
    name: str = Field(unique=True)


class GroupMember(Table, table=True):
    __tablename__ = "group_members"

    user_id: int = part_of("users", primary_key=True)
    group_id: int = part_of("groups", primary_key=True)


class ApiKey(Table, table=True):
    __tablename__ = "api_keys"

    id: int = serial()
    user_id: int = part_of("users", index=True)
    name: str
    scope: str
    prefix: str
    secret_hash: str = Field(unique=True)
    created_at: datetime = Field(default_factory=now)
    last_used_at: datetime | None = None
    last_hook_at: datetime | None = None
    last_tool_at: datetime | None = None
    revoked_at: datetime | None = None


class BrowserSession(Table, table=True):
    __tablename__ = "browser_sessions"
    durability = "transient"

    id: int = serial()
    user_id: int = part_of("users", index=True)
    secret_hash: str = Field(unique=True)
    user_agent: str = ""
    created_at: datetime = Field(default_factory=now)
    last_used_at: datetime = Field(default_factory=now)


class SetupLink(Table, table=True):
    """The one-time link with which the first admin is created."""

    __tablename__ = "setup_links"
    durability = "transient"

    secret_hash: str = Field(primary_key=True)
    created_at: datetime = Field(default_factory=now)
