from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from scribe.core.schemas import Input, Line, Output, Reply, Timestamp

KeyScope = Literal["read", "write"]


def _email(text: str) -> str:
    # Deliberately loose: a self-hosted instance has addresses such as me@localhost.
    address = text.strip().lower()
    mailbox, _, host = address.partition("@")
    if not mailbox or not host or not address.isprintable() or any(sign in mailbox + host for sign in ' @<>,;"'):
        raise ValueError("is not an email address")
    return address


Email = Annotated[str, Field(max_length=254), AfterValidator(_email)]
Password = Annotated[str, Field(min_length=8, max_length=1024)]


class UserCreate(Input):
    email: Email
    password: Password
    name: Line | None = None


class Setup(UserCreate):
    token: str


class SignIn(Input):
    email: Email
    password: str = Field(max_length=1024)


class SignInOptions(Reply):
    needs_setup: bool
    signed_in: bool


class Me(Reply):
    id: int
    email: str
    name: str
    is_admin: bool


class KeyCreate(Input):
    name: Line
    scope: KeyScope = "write"


class KeyListing(Output):
    id: int
    name: str
    scope: KeyScope
    prefix: str
    created_at: Timestamp
    last_used_at: Timestamp | None
    last_hook_at: Timestamp | None
    last_tool_at: Timestamp | None


class NewKey(Reply):
    key: str
    """The secret. It is never shown again."""
    api_key: KeyListing
