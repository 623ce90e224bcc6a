from datetime import datetime

from sqlalchemy import Index, text
from sqlmodel import Field

from scribe.core.tables import Table, now, part_of, pointer_to
from scribe.records.models import Catalogued, Detail


class Platform(Catalogued, table=True):
    """What projects are built on, such as Android. The catalogue is the instance's."""

    __tablename__ = "platforms"
    __table_args__ = (Index("platforms_name_idx", text("lower(name)"), unique=True),)


class OnPlatform(Table, table=True):
    """A project that is built on a platform, or an idea that is meant for it."""

    __tablename__ = "record_platforms"

    record_id: int = part_of("records", primary_key=True)
    platform_id: int = part_of("platforms", primary_key=True, index=True)


class IdeaDetail(Detail, table=True):
    __tablename__ = "ideas"

    why: str = ""
    when_to_apply: str = ""
    retired: bool = False
    exemplar_id: int | None = pointer_to("records", index=True)
    """The project where it is done well."""
    source_id: int | None = pointer_to("records", index=True)
    """The record that it was promoted from."""
    revision: int = 0
    """Counts the changes of substance. An answer to an earlier one needs another look."""
    substance: str = ""
    """A digest of its words, by which such a change is noticed."""


class Answer(Table, table=True):
    __tablename__ = "idea_answers"

    idea_id: int = part_of("records", primary_key=True)
    project_id: int = part_of("records", primary_key=True, index=True)
    verdict: str
    """As it was given. What an `owed` has come to is read from its task."""
    reason: str = ""
    task_id: int | None = pointer_to("records", index=True)
    revision: int
    answerer_id: int | None = pointer_to("users")
    answered_at: datetime = Field(default_factory=now)
