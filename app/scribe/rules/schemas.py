from datetime import date
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from scribe.core.schemas import ById, Id, Input, Line, Output, Paragraph, Reply, Timestamp
from scribe.records.schemas import FullRecord, RecordCreate, RecordList, RecordUpdate, Summary
from scribe.rules.cues import path_pattern
from scribe.rules.moments import MOMENTS, MomentName

_MOST_CUES = 50


def _valid_path(path: str) -> str:
    path_pattern(path)
    return path


Lines = Annotated[list[Line], Field(max_length=_MOST_CUES)]
Literals = Annotated[
    list[Annotated[str, Field(min_length=1, max_length=500)]],
    Field(max_length=_MOST_CUES),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value or []),
]


class WriteCue(Input):
    path: Annotated[Line, AfterValidator(_valid_path)] | None = None
    contains: Literals = []

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not (self.path or self.contains):
            raise ValueError("needs a path, contains, or both")
        return self


WriteCues = Annotated[list[WriteCue], Field(max_length=_MOST_CUES)]
Moments = Annotated[
    list[MomentName],
    Field(max_length=_MOST_CUES),
    AfterValidator(lambda names: [name for name in MOMENTS if name in names]),
]
RuleIds = Annotated[list[Id], Field(max_length=_MOST_CUES)]
Days = Annotated[int, Field(ge=1, le=3650)]
Outcome = Literal["holds", "lapsed", "unclear"]


class CuedCreate(RecordCreate):
    when_to_apply: Paragraph = ""
    examples: Lines = []
    counter_examples: Lines = []
    commands: Lines = []
    writes: WriteCues = []
    moments: Moments = []


class CuedUpdate(RecordUpdate):
    when_to_apply: Paragraph | None = None
    examples: Lines | None = None
    counter_examples: Lines | None = None
    commands: Lines | None = None
    writes: WriteCues | None = None
    moments: Moments | None = None


class CuedSummary(Summary):
    when_to_apply: str
    moments: list[MomentName]


class Cued(FullRecord, CuedSummary):
    examples: list[str]
    counter_examples: list[str]
    commands: list[str]
    writes: list[WriteCue]


class RuleCreate(CuedCreate):
    topic_id: Id | None = None
    overrides_id: Id | None = None
    """A global rule that this replaces in its project."""
    preference: bool = False
    """It guides rather than obliges."""
    hold: bool = False
    """Stop the first matching command once. Only if the user asks."""
    verify_with: Paragraph = ""
    """If it rests on how a tool behaves today: how to check that."""
    verify_every_days: Days | None = None
    lapses_when: Paragraph = ""
    lapses_on: date | None = None


class RuleUpdate(CuedUpdate):
    topic_id: Id | None = None
    overrides_id: Id | None = None
    preference: bool | None = None
    hold: bool | None = None
    verify_with: Paragraph | None = None
    verify_every_days: Days | None = None
    lapses_when: Paragraph | None = None
    lapses_on: date | None = None


class RuleList(RecordList):
    rulebook_id: Id | None = None
    topic_id: Id | None = None
    moment: MomentName | None = None
    global_only: bool = False
    check_due: bool = False


class RuleSummary(CuedSummary):
    topic_id: int | None
    preference: bool
    hold: bool
    verify_with: str
    lapses_when: str
    lapses_on: date | None


class CheckCreate(ById):
    outcome: Outcome
    note: Paragraph = ""


class Check(Output):
    outcome: Outcome
    note: str
    created_at: Timestamp


class Rule(Cued, RuleSummary):
    overrides_id: int | None
    overridden_by_ids: list[int]
    lesson_ids: list[int]
    verify_every_days: int | None
    checks: list[Check]
    """The latest ten."""


class LessonCreate(CuedCreate):
    errors: Lines = []
    rule_ids: RuleIds = []
    """Rules that it illustrates."""


class LessonUpdate(CuedUpdate):
    errors: Lines | None = None
    rule_ids: RuleIds | None = None


class LessonSummary(CuedSummary):
    pass


class Lesson(Cued, LessonSummary):
    errors: list[str]
    rule_ids: list[int]


class Heading(Input):
    """Of a rulebook or a topic."""

    title: Line
    description: Paragraph = ""


class TopicCreate(Heading):
    rulebook_id: Id


class HeadingChange(ById):
    title: Line | None = None
    description: Paragraph | None = None


class ListedHeading(Output):
    id: int
    title: str
    description: str


class SavedHeading(Reply, ListedHeading):
    pass


class ListedTopic(ListedHeading):
    rule_count: int


class ListedRulebook(ListedHeading):
    topics: list[ListedTopic]
