from sqlalchemy import UniqueConstraint

from scribe.core.tables import Table, part_of, serial
from scribe.records.models import Detail


class ProjectDetail(Detail, table=True):
    __tablename__ = "projects"

    goal: str = ""
    status: str = "active"
    color: str | None = None


class Binding(Table, table=True):
    """One user's statement that a repository, or a folder of it, is a project."""

    __tablename__ = "bindings"
    __table_args__ = (UniqueConstraint("repository", "user_id", "subpath"),)

    id: int = serial()
    user_id: int = part_of("users")
    project_id: int = part_of("records", index=True)
    remote: str
    """As it was given, without credentials."""
    repository: str
    """Its identity, which all forms of the remote share."""
    subpath: str = ""
