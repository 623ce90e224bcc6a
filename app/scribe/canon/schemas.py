from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scribe.core.schemas import ById, Id, Input, Line, Output, Paged, Paragraph, Reply, Timestamp
from scribe.records.schemas import FullRecord, RecordCreate, RecordUpdate, Summary, Words

Verdict = Literal["adopted", "variant", "owed"]
State = Literal[Verdict, "unanswered"]
PlatformNames = Annotated[list[Line], Field(max_length=100)]


class PlatformChoice(ById):
    platforms: PlatformNames


class ProjectPlatforms(Reply):
    platforms: list[str]


class IdeaFields(Input):
    why: Paragraph = ""
    when_to_apply: Paragraph = ""
    platforms: PlatformNames = []


class IdeaCreate(IdeaFields, RecordCreate):
    project_id: Id | None = None
    exemplar_id: Id | None = None
    """The project that does it well; by default this session's."""
    retired: bool = False


class Promotion(IdeaFields, ById):
    force: bool = False


class IdeaUpdate(RecordUpdate):
    why: Paragraph | None = None
    when_to_apply: Paragraph | None = None
    platforms: PlatformNames | None = None
    exemplar_id: Id | None = None
    retired: bool | None = None
    minor: bool = False
    """A rewording: answers stand."""


class AnswerGiven(ById):
    project_id: Id | None = None
    answer: Verdict
    reason: Paragraph = ""

    @model_validator(mode="after")
    def _variant_has_reason(self) -> Self:
        if self.answer == "variant" and not self.reason.strip():
            raise ValueError("reason: is needed for a variant. Say what this project does instead, and why")
        return self


class FamilyList(Paged):
    project_id: Id | None = None
    platform: Words | None = None
    state: Literal[State, "needs_review", "open"] | None = None
    q: Words | None = None
    retired: bool = False


class Standing(Output):
    """Where one project stands on an idea."""

    project_id: int
    project: str
    state: State
    needs_review: bool
    """The idea has been revised since this answer."""
    reason: str | None
    task_id: int | None
    answered_by: str | None
    answered_at: Timestamp | None
    can_answer: bool


class IdeaSummary(Summary):
    when_to_apply: str
    retired: bool
    platforms: list[str]
    exemplar_id: int | None
    exemplar: str | None


class FamilyRow(IdeaSummary):
    answers: list[Standing]
    """Of the projects that it reaches and the caller can see."""


class Idea(FullRecord, FamilyRow):
    why: str
    source_id: int | None
