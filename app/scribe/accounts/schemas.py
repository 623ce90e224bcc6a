from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field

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


class Token(Input):
    token: str = Field(max_length=200)


class EmailOnly(Input):
    email: Email


class Setup(UserCreate, Token):
    pass


class PasswordReset(Token):
    password: Password


class InviteAcceptance(PasswordReset):
    name: Line | None = None


class SignIn(EmailOnly):
    password: str = Field(max_length=1024)


class OidcReturn(Input):
    model_config = ConfigDict(extra="ignore")  # providers add parameters of their own

    code: str = ""
    state: str = ""


class Confirmed(Input):
    current_password: str = Field(default="", max_length=1024)


class PasswordChange(Confirmed):
    password: Password


class EmailChange(Confirmed, EmailOnly):
    pass


class NameChange(Input):
    name: Line


class SignInOptions(Reply):
    needs_setup: bool
    signed_in: bool
    registration_open: bool
    can_reset_password: bool
    sso_name: str | None
    """What to call the identity provider, if there is one."""


class Me(Reply):
    id: int
    email: str
    email_verified: bool
    name: str
    is_admin: bool
    has_password: bool


class SessionListing(Output):
    id: int
    user_agent: str
    created_at: Timestamp
    last_used_at: Timestamp
    is_current: bool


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
