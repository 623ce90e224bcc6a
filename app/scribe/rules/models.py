from datetime import date, datetime
from typing import Any

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from scribe.core.tables import Table, json_list, now, part_of, pointer_to, serial, text_list
from scribe.records.models import Detail


class Rulebook(Table, table=True):
    __tablename__ = "rulebooks"
    __table_args__ = (UniqueConstraint("owner_id", "title"),)

    id: int = serial()
    owner_id: int = part_of("users")
    title: str
    description: str = ""


class Topic(Table, table=True):
    __tablename__ = "topics"
    __table_args__ = (UniqueConstraint("rulebook_id", "title"),)

    id: int = serial()
    rulebook_id: int = part_of("rulebooks")
    title: str
    description: str = ""


class CuedDetail(Detail):
    """What says when a rule or lesson is due."""

    when_to_apply: str = ""
    examples: list[str] = text_list()
    counter_examples: list[str] = text_list()
    commands: list[str] = text_list()
    writes: list[dict[str, Any]] = json_list()
    moments: list[str] = text_list()


class RuleDetail(CuedDetail, table=True):
    __tablename__ = "rules"

    topic_id: int | None = pointer_to("topics", index=True)
    overrides_id: int | None = pointer_to("records", index=True)
    preference: bool = False
    hold: bool = False
    verify_with: str = ""
    lapses_when: str = ""
    lapses_on: date | None = None
    verify_every_days: int | None = None


class RuleCheck(Table, table=True):
    """The outcome of verifying a rule."""

    __tablename__ = "rule_checks"

    id: int = serial()
    rule_id: int = part_of("records", index=True)
    outcome: str
    note: str = ""
    created_at: datetime = Field(default_factory=now)


class LessonDetail(CuedDetail, table=True):
    __tablename__ = "lessons"

    errors: list[str] = text_list()


class Illustration(Table, table=True):
    """A rule that a lesson illustrates."""

    __tablename__ = "illustrations"

    lesson_id: int = part_of("records", primary_key=True)
    rule_id: int = part_of("records", primary_key=True, index=True)
