from datetime import datetime

from sqlmodel import Field

from scribe.core.tables import Table, now, part_of, serial


class User(Table, table=True):
    __tablename__ = "users"

    id: int = serial()
    email: str = Field(unique=True)
    """In lower case."""
    email_verified: bool = Field(default=True, sa_column_kwargs={"server_default": "true"})
    """False for an address that its user chose, until they have opened the link sent to it or an admin has set it."""
    name: str
    password_hash: str | None = None
    is_admin: bool = False
    created_at: datetime = Field(default_factory=now)
    disabled_at: datetime | None = None

    @property
    def has_password(self) -> bool:
        return self.password_hash is not None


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


class Identity(Table, table=True):
    """A user as an OpenID Connect provider knows them."""

    __tablename__ = "identities"

    issuer: str = Field(primary_key=True)
    subject: str = Field(primary_key=True)
    user_id: int = part_of("users", index=True)


class OneTimeLink(Table, table=True):
    __tablename__ = "one_time_links"
    durability = "transient"

    id: int = serial()
    secret_hash: str = Field(unique=True)
    purpose: str
    email: str
    user_id: int | None = part_of("users", default=None)
    is_admin: bool
    expires_at: datetime
