from typing import Any

from sqlmodel import Session, col

from scribe.core.call import Call
from scribe.core.errors import Invalid
from scribe.core.schemas import Page
from scribe.index.chunks import Passage
from scribe.projects import bindings
from scribe.projects.models import ProjectDetail
from scribe.projects.overview import shortlists
from scribe.projects.schemas import Project, ProjectCreate, ProjectList, ProjectSummary, Repo, RepoBinding
from scribe.records import access, listing, reading, writing
from scribe.records.kinds import Entry, Kind
from scribe.sessions import service as sessions
from scribe.tasks.milestone_schemas import MilestoneProgress


class ProjectKind(Kind[ProjectDetail, Project]):
    name, detail, schema = access.PROJECT, ProjectDetail, Project
    incidental = frozenset({"status", "color"})

    def passages(self, db: Session, entry: Entry[ProjectDetail]) -> list[Passage]:
        return [Passage(f"{entry.detail.goal}\n\n{entry.record.body}", entry.record.title)]

    def assign(self, call: Call, entry: Entry[ProjectDetail], values: dict[str, Any]) -> None:
        if "repos" in values:
            bindings.unbind(call, entry.record.id)
            for repo in values["repos"] or []:
                bindings.bind(call, entry.record.id, **repo)

    def related(self, call: Call, entry: Entry[ProjectDetail]) -> dict[str, Any]:
        listed = shortlists(call.user.id).milestones.read(call, project_id=entry.record.id).items
        progress = [MilestoneProgress(**dict(milestone)) for milestone in listed]
        return {"repos": bindings.bindings_of(call, entry.record.id), "milestones": progress}

    def tells_apart(self, call: Call, new: Entry[ProjectDetail], old: Entry[ProjectDetail]) -> bool:
        """Two repositories may well have the same name."""
        return bool(bindings.bindings_of(call, new.record.id) and bindings.bindings_of(call, old.record.id))


PROJECT = ProjectKind()


def create_project(call: Call, args: ProjectCreate) -> Project:
    session = sessions.current(call)
    if session and session.repository and not session.bound_project_id and "repos" not in args.model_fields_set:
        args.repos = [Repo.model_construct(remote=session.repository)]
    return writing.create(call, PROJECT, args)


def list_projects(call: Call, args: ProjectList) -> Page[ProjectSummary]:
    where = [col(ProjectDetail.status) == args.status] if args.status else []
    return listing.list_records(call, PROJECT, args, ProjectSummary, *where)


def set_binding(call: Call, args: RepoBinding, *, bound: bool) -> Project:
    """A binding is personal, so a viewer may make one."""
    entry, session = reading.fetch(call, PROJECT, args.id), sessions.current(call)
    remote = args.remote or (session and session.repository)
    if not remote:
        raise Invalid("remote: is needed, since this call comes from no known repository.")
    (bindings.bind if bound else bindings.unbind)(call, args.id, remote, args.subpath or "")
    return reading.present(call, PROJECT, entry)
