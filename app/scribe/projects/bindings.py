"""Which project a repository is, for one user."""

from functools import lru_cache
from typing import Any

from sqlalchemy import Select, bindparam, func, or_
from sqlmodel import col, delete, select

from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.errors import Conflict
from scribe.projects.models import Binding
from scribe.projects.remotes import on_any_machine, repository_identity, without_credentials
from scribe.records.access import visible
from scribe.records.models import Record


def bind(call: Call, project_id: int, remote: str, subpath: str = "") -> None:
    lock(call.db, f"bindings {call.user.id}")
    place: dict[str, Any] = {"user_id": call.user.id, "repository": repository_identity(remote), "subpath": subpath}
    binding = call.db.exec(select(Binding).filter_by(**place)).first()
    if binding and binding.project_id != project_id:
        holder = select(Record.title).where(Record.id == binding.project_id, visible(call.user.id))
        if title := call.db.exec(holder).first():
            raise Conflict(
                f"{remote} is already bound to project {binding.project_id} ({title}). "
                "Use that project, unbind it there first, or name a subpath.",
                code="already_bound",
            )
    binding = binding or Binding(**place)
    binding.project_id, binding.remote = project_id, without_credentials(remote)
    call.db.add(binding)


def unbind(call: Call, project_id: int, remote: str | None = None, subpath: str = "") -> None:
    """Without a remote, all of the caller's bindings to the project go."""
    place = {"repository": repository_identity(remote), "subpath": subpath} if remote else {}
    call.db.exec(delete(Binding).filter_by(user_id=call.user.id, project_id=project_id, **place))


def bindings_of(call: Call, project_id: int) -> list[Binding]:
    own = select(Binding).filter_by(user_id=call.user.id, project_id=project_id)
    return list(call.db.exec(own.order_by(col(Binding.id))))


def bound_project(call: Call, repository: str, path: str, folder: str = "") -> int | None:
    """The caller's project for a repo-relative path. The deepest binding above it wins.

    A binding of the checkout's `folder` counts too, so that a repository keeps its project when it is first pushed.
    """
    arguments = {"exact": repository, "anywhere": on_any_machine(repository), "folder": folder, "path": f"{path}/"}
    project_id: int | None = call.db.connection().scalar(_lookup(call.user.id), arguments)
    return project_id


def projects_with_remote(call: Call, repository: str) -> list[Record]:
    """Visible projects that anyone has bound to the repository."""
    bound = select(Binding.project_id).where(Binding.repository == repository)
    found = select(Record).where(col(Record.id).in_(bound), visible(call.user.id))
    return list(call.db.exec(found.order_by(col(Record.id)).limit(3)))


@lru_cache(maxsize=256)
def _lookup(user_id: int) -> Select[Any]:
    above = or_(col(Binding.subpath) == "", func.starts_with(bindparam("path"), col(Binding.subpath) + "/"))
    named = col(Binding.repository).in_([bindparam("exact"), bindparam("anywhere"), bindparam("folder")])
    return (
        select(Binding.project_id)
        .join(Record)
        .where(Binding.user_id == user_id, named, above, visible(user_id))
        .order_by(func.length(Binding.subpath).desc(), (col(Binding.repository) == bindparam("exact")).desc())
        .limit(1)
    )
