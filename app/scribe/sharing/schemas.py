from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scribe.accounts.schemas import Email
from scribe.core.schemas import ById, Id, Input, Line, Output, Paged, Reply, Timestamp
from scribe.records.access import Role
from scribe.records.schemas import Summary

SharedRole = Literal["viewer", "editor", "admin"]


class ShareCreate(ById):
    email: Email | None = None
    group_id: Id | None = None
    role: SharedRole = "viewer"

    @model_validator(mode="after")
    def _one_grantee(self) -> Self:
        if (self.email is None) == (self.group_id is None):
            raise ValueError("Give either email or group_id")
        return self


class ShareList(Paged, ById):
    pass


class ShareRemoval(ById):
    share_id: Id


class Handover(ById):
    email: Email


class ShareListing(Output):
    id: int
    record_id: int
    role: SharedRole
    name: str
    """The person's or the group's."""
    email: str | None
    group_id: int | None
    created_at: Timestamp


class NewShare(Reply, ShareListing):
    pass


class SharedRecord(Summary):
    role: Role


Members = Annotated[list[Email], Field(max_length=5000)]


class GroupCreate(Input):
    name: Line
    members: Members = []


class GroupUpdate(ById):
    name: Line | None = None
    members: Members | None = None
    """Replaces the list."""


class GroupSummary(Output):
    id: int
    name: str
    member_count: int


class FullGroup(Reply):
    id: int
    name: str
    members: list[str]
