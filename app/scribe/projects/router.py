from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.projects import overview, service
from scribe.projects.schemas import (
    Overview,
    Project,
    ProjectCreate,
    ProjectList,
    ProjectSummary,
    ProjectUpdate,
    RepoBinding,
)
from scribe.projects.service import PROJECT
from scribe.records import reading, trash, writing
from scribe.records.schemas import RecordRead

router = Router("projects")


@router("GET /api/projects", "read", tool=True)
def list_projects(call: Call, args: ProjectList) -> Page[ProjectSummary]:
    """List projects."""
    return service.list_projects(call, args)


@router("POST /api/projects", "write", tool=True, status=201)
def create_project(call: Call, args: ProjectCreate) -> Project:
    """Create a project, with its description as the body. Sessions in its repositories get its primer and rules."""
    return service.create_project(call, args)


@router("GET /api/projects/{id}", "read", tool=True)
def get_project(call: Call, args: RecordRead) -> Project:
    """Open a project, with a summary of its milestones."""
    return reading.read(call, PROJECT, args)


@router("GET /api/projects/{id}/overview", "read")
def get_project_overview(call: Call, args: ById) -> Overview:
    """What the primer says of a project's plans, tasks and systems."""
    return overview.overview(call, args.id)


@router("PATCH /api/projects/{id}", "write", tool=True)
def update_project(call: Call, args: ProjectUpdate) -> Project:
    """Change the named fields of a project."""
    return writing.update(call, PROJECT, args)


@router("DELETE /api/projects/{id}", "write", tool=True)
def delete_project(call: Call, args: ById) -> Done:
    """Move a project and all its records to the trash."""
    return trash.discard(call, args.id, PROJECT.name)


@router("POST /api/projects/{id}/repos", "write", tool=True)
def bind_repository(call: Call, args: RepoBinding) -> Project:
    """Make a repository this project's, for this user. Ask first: its records will then reach their sessions."""
    return service.set_binding(call, args, bound=True)


@router("DELETE /api/projects/{id}/repos", "write", tool=True)
def unbind_repository(call: Call, args: RepoBinding) -> Project:
    """Undo bind_repository."""
    return service.set_binding(call, args, bound=False)
