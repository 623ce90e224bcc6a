from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from scribe.core.schemas import Input, Line, Paragraph
from scribe.records.schemas import FullRecord, RecordCreate, RecordList, RecordUpdate, Summary
from scribe.rules.cues import path_pattern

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


class RuleCreate(RecordCreate):
    when_to_apply: Paragraph = ""
    examples: Lines = []
    counter_examples: Lines = []
    commands: Lines = []
    writes: WriteCues = []


class RuleUpdate(RecordUpdate):
    when_to_apply: Paragraph | None = None
    examples: Lines | None = None
    counter_examples: Lines | None = None
    commands: Lines | None = None
    writes: WriteCues | None = None


class RuleList(RecordList):
    pass


class RuleSummary(Summary):
    when_to_apply: str


class Rule(FullRecord, RuleSummary):
    examples: list[str]
    counter_examples: list[str]
    commands: list[str]
    writes: list[WriteCue]
