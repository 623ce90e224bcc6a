"""What every operation is handed: the transaction, the caller and the Claude session."""

from dataclasses import dataclass, field
from typing import IO, Literal

from sqlmodel import Session
from starlette.requests import Request
from starlette.responses import Response

Channel = Literal["browser", "rest", "mcp", "system"]


@dataclass(frozen=True)
class Caller:
    id: int
    name: str
    is_admin: bool = False
    can_write: bool = True
    key_id: int | None = None
    browser_session_id: int | None = None


NOBODY = Caller(id=0, name="", can_write=False)


@dataclass(frozen=True)
class Agent:
    """One context window: the main conversation of a Claude session, or one of its subagents."""

    session_pk: int
    """The session's row."""
    session_id: str
    """The id that Claude Code gave the session."""
    agent_id: str = ""


@dataclass
class Exchange:
    """The HTTP side of a REST call, for the few operations that need it."""

    request: Request
    upload: IO[bytes]
    """The request's body."""
    response: Response = field(default_factory=Response)
    """Cookies set here go out with the reply."""

    @property
    def client_address(self) -> str:
        return self.request.client.host if self.request.client else ""


@dataclass
class Call:
    db: Session
    user: Caller
    channel: Channel = "system"
    agent: Agent | None = None
    project_id: int | None = None
    """The project of the Claude session, where new records land."""
    notices: list[str] = field(default_factory=list)
    """Sentences for the reply."""
    exchange: Exchange | None = None

    @property
    def http(self) -> Exchange:
        assert self.exchange, "only operations that are not tools may use the HTTP exchange"
        return self.exchange
