import posixpath
from typing import Annotated, Literal

from pydantic import AfterValidator, Field
from pydantic.json_schema import SkipJsonSchema

from scribe.core.redaction import Verbatim
from scribe.core.schemas import ById, Input, Line, Output, Page, Paragraph, Reply
from scribe.projects.remotes import repository_identity, without_credentials
from scribe.records.schemas import FullRecord, RecordCreate, RecordList, RecordUpdate, Summary, Words
from scribe.tasks.milestone_schemas import MilestoneProgress, MilestoneSummary
from scribe.tasks.schemas import TaskSummary

ProjectStatus = Literal["active", "paused", "done", "archived"]
Color = Annotated[str, Field(pattern=r"^(#([0-9a-fA-F]{3}){1,2}|[a-z]{3,20})$")]


def _remote(remote: str) -> str:
    if repository_identity(remote) is None:
        raise ValueError("is neither a git remote, such as git@example.com:acme/shop.git, nor an absolute path")
    return without_credentials(remote)


def _subpath(path: str | None) -> str:
    return posixpath.normpath("/" + (path or "").replace("\\", "/").strip("/ ")).strip("/")


Remote = Annotated[Line, AfterValidator(_remote), Verbatim]
Subpath = Annotated[Annotated[str, Field(max_length=200)] | None, AfterValidator(_subpath)]


class Repo(Input):
    remote: Remote
    subpath: Subpath = ""
    """A folder of a monorepo."""


Repos = Annotated[list[Repo], Field(max_length=100)]


class ProjectCreate(RecordCreate):
    project_id: SkipJsonSchema[None] = None
    goal: Paragraph = ""
    status: ProjectStatus = "active"
    color: Color | None = None
    repos: Repos = []
    """Defaults to this session's repository, if that has no project yet."""


class ProjectUpdate(RecordUpdate):
    project_id: SkipJsonSchema[None] = None
    goal: Paragraph | None = None
    status: ProjectStatus | None = None
    color: Color | None = None
    repos: Repos | None = None
    """Replaces the caller's own bindings."""


class ProjectList(RecordList):
    status: ProjectStatus | None = None


class RepoBinding(ById):
    remote: Remote | None = None
    """Defaults to this session's repository."""
    subpath: Subpath = ""
    """A folder of a monorepo."""


class BoundRepo(Output):
    remote: str
    subpath: str


class ProjectSummary(Summary):
    goal: str
    status: ProjectStatus
    color: str | None


class Project(FullRecord, ProjectSummary):
    repos: list[BoundRepo]
    """The caller's own bindings."""
    milestones: list[MilestoneProgress]
    """The first 50, active ones first."""


class SystemCreate(RecordCreate):
    area: Words | None = None
    """A shared area, such as Billing, API or Data. An unknown one lists them."""


class SystemUpdate(RecordUpdate):
    area: Words | None = None


class SystemSummary(Summary):
    area: str | None
    record_count: int


class System(FullRecord, SystemSummary):
    pass


class Overview(Reply):
    plans: Page[MilestoneSummary]
    ready: Page[TaskSummary]
    waiting: Page[TaskSummary]
    """Open, but blocked or waiting for subtasks."""
    held: Page[TaskSummary]
    systems: Page[SystemSummary]
