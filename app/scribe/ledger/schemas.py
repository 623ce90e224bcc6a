from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scribe.core.redaction import Verbatim
from scribe.core.schemas import Id, Input, Output, Paged, Paragraph, Reply, Timestamp
from scribe.snippets.schemas import Drift, Name, RepoPath, SnippetName
from scribe.syntax.files import LARGEST_FILE, MOST_FILES
from scribe.syntax.languages import Sort

Status = Literal["unclassified", "instance", "variant", "one_off"]
GitId = Annotated[str, Field(pattern=r"^[0-9a-f]{0,64}$")]
FilePath = Annotated[str, Field(min_length=1, max_length=4096)]


class Checkout(Input):
    """What every request of one scan repeats."""

    remote: Annotated[str, Field(max_length=4096), Verbatim]
    """Or `file://machine/path`, for a repository that has none."""
    commit: GitId
    folder: RepoPath = ""
    """The part of the repository that is scanned."""
    is_default_branch: bool = False
    """Whether this is the default branch, with nothing uncommitted. Any other scan only reports."""
    attributes: Annotated[str, Field(max_length=100_000), Verbatim] = ""
    """The text of `.gitattributes`."""


class ScanStart(Checkout):
    files: Annotated[dict[FilePath, GitId], Field(max_length=MOST_FILES), Verbatim]
    """Every path in the folder, with its blob id, which is empty for a link or a submodule."""


class SourceFile(Input):
    path: FilePath
    blob: GitId
    text: Annotated[str, Field(max_length=LARGEST_FILE)] | None
    """Null if it is too large, or is not text."""


class ScanBatch(Checkout):
    files: Annotated[list[SourceFile], Field(max_length=1000), Verbatim]
    is_last: bool = True


class Problem(Output):
    path: str
    problem: str


class MarkedSnippet(SnippetName):
    drift: Drift
    reason: str


class ScanReport(Reply):
    is_saved: bool = True
    wanted: list[str] = []
    """The files to send next."""
    added: int = 0
    changed: int = 0
    removed: int = 0
    problems: list[Problem] = []
    snippets: list[MarkedSnippet] = []


class InProject(Input):
    project_id: Id | None = None
    path: RepoPath = ""


class ShapeList(Paged, InProject):
    status: Literal[Status, "review", "proposed"] | None = None
    """review: changed since it was classified. proposed: unclassified, with a likely snippet."""
    snippet_id: Id | None = None
    q: Name = ""


class CandidateList(Paged, InProject):
    pass


class Classification(Input):
    shape_ids: list[Id] = Field(min_length=1, max_length=1000)
    status: Status
    snippet_id: Id | None = None
    """Defaults to each shape's own or proposed snippet."""
    reason: Paragraph = ""
    """A variant must say why it differs."""

    @model_validator(mode="after")
    def _fits_its_status(self) -> Self:
        if self.status == "variant" and not self.reason.strip():
            raise ValueError("A variant needs a reason: say why it differs from its snippet")
        if self.snippet_id and self.status in ("unclassified", "one_off"):
            raise ValueError(f"A shape that is {self.status} has no snippet_id")
        return self


class Classified(Reply):
    classified: int


class Proposal(SnippetName):
    reason: str


class ShapePlace(Output):
    id: int
    path: str
    line: int
    symbol: str


class ShapeSummary(ShapePlace):
    sort: Sort
    status: Status
    snippet: SnippetName | None
    reason: str
    needs_review: bool | None
    """True if its code has changed, or its snippet has been deleted, since it was classified."""
    proposal: Proposal | None


class FullShape(Reply, ShapeSummary):
    repository: str
    last_line: int
    code: str
    """At most the first 4,000 characters."""


class Candidate(Output):
    """Unclassified shapes that look alike, and like no snippet."""

    count: int
    shapes: list[ShapePlace]
    """The first 50."""


class Counts(Output):
    shapes: int = 0
    unclassified: int = 0
    instance: int = 0
    variant: int = 0
    one_off: int = 0
    review: int = 0
    """Those of the classified ones that need review."""


class FolderCoverage(Counts):
    path: str


class ProjectCoverage(Counts):
    id: int
    title: str


class LedgerState(Output):
    repository: str
    commit: str
    scanned_at: Timestamp | None
    is_queued: bool
    problem: str


class Coverage(Reply, Counts):
    folders: list[FolderCoverage]
    """The folders and files directly in `path`, the 200 with most shapes."""
    repositories: list[LedgerState]
    problems: list[Problem]
    """The first 50 files that could not be read whole."""
