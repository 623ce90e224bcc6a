from typing import Annotated, Literal

from pydantic import StringConstraints

from scribe.core.schemas import ById, Input, Output, Reply, Timestamp, WebAddress

ForgeKind = Literal["gitea", "github", "gitlab"]
Token = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000, pattern=r"^[!-~]+$")]


class ForgeCreate(Input):
    kind: ForgeKind
    """`gitea` also serves for Forgejo."""
    url: WebAddress
    """Of its web pages, such as https://github.com."""
    token: Token


class ForgeUpdate(ById):
    """The address cannot change, or a stored token could be sent elsewhere."""

    token: Token


class ForgeSummary(Output):
    id: int
    kind: ForgeKind
    url: str
    webhook_url: str
    problem: str
    last_push_at: Timestamp | None


class ForgeWithSecret(Reply, ForgeSummary):
    webhook_secret: str
    """Shown only this once."""


class ForgeTest(Reply):
    ok: bool
    message: str
