from datetime import datetime
from typing import Any

from sqlalchemy import CheckConstraint, Index, UniqueConstraint, text
from sqlmodel import Field

from scribe.core.tables import Table, json_object, now, part_of, pointer_to, serial, text_list


class Record(Table, table=True):
    __tablename__ = "records"
    __table_args__ = (
        Index("records_owner_idx", "owner_id", "kind", "project_id"),
        Index("records_project_idx", "project_id", "kind"),
        Index("records_recent_idx", "updated_at", "id"),
        Index("records_title_idx", text("lower(title)")),
        Index("records_tags_idx", text("tag_paths(tags)"), postgresql_using="gin"),
        Index("records_trashed_idx", "deleted_at", postgresql_where=text("deleted_at IS NOT NULL")),
        Index("records_trashed_with_idx", "trashed_with_id", postgresql_where=text("trashed_with_id IS NOT NULL")),
        Index("records_superseded_idx", "superseded_by", postgresql_where=text("superseded_by IS NOT NULL")),
    )

    id: int = serial()
    kind: str
    owner_id: int = part_of("users")
    project_id: int | None = pointer_to("records")
    title: str
    body: str = ""
    tags: list[str] = text_list()
    version: int = 1
    created_at: datetime = Field(default_factory=now)
    updated_at: datetime = Field(default_factory=now)
    editor_id: int | None = pointer_to("users")
    """Who made this version, through which channel, and from which Claude session."""
    editor_channel: str = "system"
    editor_session: str | None = None
    deleted_at: datetime | None = None
    trashed_with_id: int | None = pointer_to("records")
    """The record whose deletion took this one along, and whose restoring brings it back."""
    superseded_by: int | None = pointer_to("records")


class Detail(Table):
    """The base of a kind's own table."""

    id: int = part_of("records", primary_key=True, default=None)


class Version(Table, table=True):
    """What a change replaced."""

    __tablename__ = "versions"

    record_id: int = part_of("records", primary_key=True)
    version: int = Field(primary_key=True)
    content: dict[str, Any] = json_object()
    created_at: datetime
    editor_id: int | None = pointer_to("users")
    editor_channel: str
    editor_session: str | None = None


class Link(Table, table=True):
    __tablename__ = "links"
    __table_args__ = (
        UniqueConstraint("source_id", "written", "target_id"),
        Index("links_waiting_idx", "title", postgresql_where=text("target_id IS NULL")),
    )

    id: int = serial()
    source_id: int = part_of("records")
    target_id: int | None = pointer_to("records", index=True)
    written: str
    """A wikilink's text in the source's body. Empty for a link made with `link_records`."""
    title: str
    """The title that it waits for while it has no target."""


class Share(Table, table=True):
    __tablename__ = "shares"
    __table_args__ = (
        UniqueConstraint("record_id", "user_id", "group_id", postgresql_nulls_not_distinct=True),
        CheckConstraint("num_nonnulls(user_id, group_id) = 1", name="one_grantee"),
    )

    id: int = serial()
    record_id: int = part_of("records")
    user_id: int | None = part_of("users", default=None, index=True)
    group_id: int | None = part_of("groups", default=None, index=True)
    role: str
    created_at: datetime = Field(default_factory=now)


class Catalogued(Table):
    """The base of a table that `Catalogue` keeps."""

    id: int = serial()
    name: str
    description: str = ""


class Area(Catalogued, table=True):
    """A sort of system, such as billing, that is the same across the instance's projects."""

    __tablename__ = "areas"
    __table_args__ = (Index("areas_name_idx", text("lower(name)"), unique=True),)


class SystemDetail(Detail, table=True):
    """A part of a project. Its table is in the spine because every list and search filters by it."""

    __tablename__ = "systems"

    area_id: int | None = pointer_to("areas", index=True)


class Filing(Table, table=True):
    __tablename__ = "filings"

    record_id: int = part_of("records", primary_key=True)
    system_id: int = part_of("records", primary_key=True, index=True)
