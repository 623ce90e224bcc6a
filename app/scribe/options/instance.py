"""The instance's own address, and the hosts that it may call."""

from typing import Annotated, Any

import httpx2
from pydantic import Field, StringConstraints
from sqlmodel import Session

from scribe.core.outbound import guarded_client
from scribe.core.schemas import WebAddress
from scribe.options import service
from scribe.options.schemas import Options

Host = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=260, pattern=r"^[A-Za-z0-9_.:-]+$")
]


class InstanceOptions(Options):
    section = "instance"

    public_url: WebAddress | None = None
    """Where people and forges reach Scribe. Links in mail are built from it."""
    allowed_hosts: list[Host] = Field(default=[], max_length=100)
    """Private hosts that Scribe may call, each a name or an address, with or without `:port`."""


def instance_options(db: Session) -> InstanceOptions:
    return service.read(db, InstanceOptions, service.INSTANCE)


def outbound_client(db: Session, base_url: str, **options: Any) -> httpx2.Client:
    """`guarded_client`, with the hosts that an admin has allowed."""
    return guarded_client(base_url, instance_options(db).allowed_hosts, **options)
