from typing import Annotated, Any, Self

from pydantic import AfterValidator, AliasChoices, ConfigDict, Field, model_validator

from scribe.core.call import Channel
from scribe.core.redaction import Verbatim
from scribe.core.schemas import (
    ById,
    FilledText,
    Id,
    Input,
    Line,
    Offset,
    Output,
    Paged,
    Paragraph,
    Reply,
    Text,
    Timestamp,
)
from scribe.records.access import Role


def _clean_tag(tag: str) -> str:
    levels = [" ".join(level.split()) for level in tag.strip().lstrip("#").split("/")]
    if not any(levels):
        raise ValueError("must not be blank")
    return "/".join(filter(None, levels))


def _without_repeats(tags: list[str]) -> list[str]:
    first_spelling: dict[str, str] = {}
    for tag in tags:
        first_spelling.setdefault(tag.lower(), tag)
    return list(first_spelling.values())


Tag = Annotated[str, Field(max_length=100), AfterValidator(_clean_tag)]
Tags = Annotated[list[Tag], Field(max_length=100), AfterValidator(_without_repeats)]
Words = Annotated[str, Field(max_length=1000)]
Ids = Annotated[list[Id], Field(max_length=100), AfterValidator(lambda ids: list(dict.fromkeys(ids)))]


class RecordCreate(Input):
    title: Line
    body: Text = ""
    tags: Tags = []
    project_id: Id | None = None
    """Defaults to this session's project; null for none."""
    system_ids: Ids = []
    force: bool = False
    """Skip the duplicate check."""


class RecordUpdate(ById):
    """Only the named fields change. Null clears one."""

    version: Id | None = None
    """As last read. A tool needs it to replace the body."""
    title: Line | None = None
    body: Text | None = None
    tags: Tags | None = None
    project_id: Id | None = None


class RecordRead(ById):
    offset: Offset = 0
    """Read a long body on from `next_offset`."""


class RecordEdit(ById):
    append: FilledText | None = None
    find: Annotated[Text | None, Verbatim] = None
    """Must occur exactly once in the body."""
    replace: Text | None = None

    @model_validator(mode="after")
    def _one_edit(self) -> Self:
        if bool(self.append) == bool(self.find) or (self.find is None) != (self.replace is None):
            raise ValueError("Give either append, or find and replace")
        return self


class Succession(ById):
    superseded_by: Id | None
    """The successor's id; null undoes it."""


class FilingChange(ById):
    system_ids: Ids
    """Replaces the present ones."""


class Draft(Input):
    kind: Words
    title: Words = ""
    body: Text = ""
    project_id: Id | None = None


class RecordFilter(Input):
    """What lists and search have in common."""

    project_id: Id | None = None
    tag: Tag | None = None
    system_id: Id | None = None
    area: Words | None = None


class RecordList(Paged, RecordFilter):
    q: Words | None = None


class AnyRecordList(RecordList):
    kind: Words | None = None
    by_claude: bool = False
    """Only records last changed through MCP."""


class Summary(Output):
    """A record as a list shows it. A kind's subclass may add columns of its detail table."""

    id: int
    kind: str
    title: str
    tags: list[str]
    project_id: int | None
    project: str | None
    """The project's title."""
    version: int
    updated_at: Timestamp
    owner: str | None
    """The owner's name, unless that is the caller."""
    edited_by: str | None
    """The last editor's name, unless that is the caller."""
    superseded_by: int | None
    """The record that replaces it."""


class Reference(Output):
    id: int
    title: str


class Similar(Reference):
    similarity: float


class Lookalikes(Reply):
    similar: list[Similar] = []
    """Up to three records of the same kind and project that a new one resembles."""
    suggested_system: Reference | None = None
    """The system whose charter fits a new record."""


class FullRecord(Lookalikes, Summary):
    """A whole record. A kind's subclass is its public schema."""

    body: str
    next_offset: int | None = None
    """Where to read on from, when a tool's reply holds only part of the body."""
    created_at: Timestamp
    editor_channel: Channel
    role: Role
    """What the caller may do with it."""
    systems: list[Reference]


class AnyRecord(FullRecord):
    """A record of any kind, with that kind's further fields."""

    model_config = ConfigDict(extra="allow")


class Trashed(Summary):
    deleted_at: Timestamp


class VersionList(Paged, ById):
    pass


class VersionRead(ById):
    version: Id


class VersionSummary(Output):
    version: int
    title: str
    created_at: Timestamp
    editor: str | None
    editor_channel: Channel
    editor_session: str | None
    """Only of the caller's own sessions."""


class FullVersion(Reply, VersionSummary):
    content: dict[str, Any]


class TagList(Paged):
    q: Words = ""


class TagCount(Output):
    tag: str
    count: int


class Search(RecordFilter):
    """The words are `query` to a tool and `q` in a URL. Either is accepted."""

    query: FilledText = Field(validation_alias=AliasChoices("q", "query"))
    content_type: Words = "all"
    """A kind, such as note, task, rule or snippet."""
    limit: int = Field(default=10, ge=1, le=50)


class SearchHit(Output):
    id: int
    kind: str
    title: str
    excerpt: str
    tags: list[str]
    similarity: float
    project: str | None
    owner: str | None
    edited_by: str | None
    superseded_by: int | None = Field(default=None, exclude_if=lambda successor: successor is None)


class EntryCreate(Input):
    name: Annotated[Line, Field(max_length=60)]
    description: Paragraph = ""


class EntryUpdate(ById):
    name: Annotated[Line, Field(max_length=60)] | None = None
    description: Paragraph | None = None


class CatalogueEntry(Reply):
    id: int
    name: str
    description: str
