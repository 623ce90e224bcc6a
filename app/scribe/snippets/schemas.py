import posixpath
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from scribe.core.schemas import ById, FilledText, Id, Input, Output, Paged, Paragraph, Reply, Timestamp
from scribe.records.schemas import FullRecord, RecordCreate, RecordList, RecordUpdate, Summary

LONGEST_CODE = 30_000
MOST_LOCATIONS = 200

Drift = Literal["current", "diverged", "missing", "unknown"]


def _repo_relative(path: str) -> str:
    return posixpath.normpath("/" + path.replace("\\", "/").strip("/")).strip("/")


Name = Annotated[str, Field(max_length=500), BeforeValidator(lambda name: name or ""), AfterValidator(str.strip)]
RepoPath = Annotated[Name, AfterValidator(_repo_relative)]
Code = Annotated[FilledText, Field(max_length=LONGEST_CODE)]
LanguageName = Annotated[Name, AfterValidator(str.lower)]


class Location(Input):
    repo: Name = ""
    """Its short name, not a remote."""
    path: RepoPath = ""
    """From the repository's root."""
    symbol: Name = ""

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not (self.repo or self.path or self.symbol):
            raise ValueError("needs a repo, a path or a symbol")
        return self


def _without_repeats(locations: list[Location]) -> list[Location]:
    return [location for at, location in enumerate(locations) if location not in locations[:at]]


Locations = Annotated[list[Location], Field(max_length=MOST_LOCATIONS), AfterValidator(_without_repeats)]


class SnippetCreate(RecordCreate):
    code: Code
    language: LanguageName = ""
    signature: Paragraph = ""
    when_to_use: Paragraph = ""
    locations: Locations = []


class SnippetUpdate(RecordUpdate):
    code: Code | None = None
    language: LanguageName | None = None
    signature: Paragraph | None = None
    when_to_use: Paragraph | None = None
    locations: Locations | None = None


class SnippetList(RecordList):
    repo: Name = ""
    path: RepoPath = ""
    symbol: Name = ""
    drift: Drift | None = None


class Place(Output):
    repo: str
    path: str
    symbol: str


class SnippetSummary(Summary):
    language: str
    signature: str
    when_to_use: str
    locations: list[Place]
    drift: Drift | None
    """How it compares with its first location. Null until that has been checked."""


class Absorbed(Output):
    id: int | None
    """Null once it has been purged, or if the caller cannot reach it."""
    title: str
    merged_at: Timestamp


class Snippet(FullRecord, SnippetSummary):
    code: str
    drift_reason: str
    checked_at: Timestamp | None
    diff: str
    """From the snippet to its source, when they have diverged."""
    merged_from: list[Absorbed]


class SnippetMerge(ById):
    source_ids: list[Id] = Field(min_length=1, max_length=50)


class Skipped(Output):
    id: int
    reason: str


class Merged(Reply):
    snippet: Snippet
    merged: list[int]
    skipped: list[Skipped]


class DuplicateSearch(Paged):
    project_id: Id | None = None


class SnippetName(Output):
    id: int
    title: str


class Duplicates(Output):
    snippets: list[SnippetName]
    """The older comes first."""
    likeness: float
    reason: str
