"""The one expression that says which records a user may reach. Every query on records goes through it."""

from functools import lru_cache
from typing import Any, Literal, get_args

from sqlalchemy import (
    ColumnElement,
    Integer,
    Select,
    and_,
    any_,
    case,
    cast,
    func,
    literal,
    literal_column,
    or_,
    select,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import aliased
from sqlmodel import col

from scribe.records.models import Record, Version

Role = Literal["viewer", "editor", "admin", "owner"]
ROLES: tuple[Role, ...] = get_args(Role)
PROJECT, SYSTEM = "project", "system"


@lru_cache(maxsize=1024)
def reachable(user_id: int, role: Role = "viewer", record: Any = Record) -> ColumnElement[bool]:
    """Whether the user holds at least `role` on `record` (the table or an alias), in the trash or not.

    Inside a project the project decides, so having written a record there grants nothing.
    """
    granted = _granted(user_id, role)
    own = and_(col(record.owner_id) == _person(user_id), col(record.project_id).is_(None))
    return or_(own, col(record.project_id) == granted, col(record.id) == granted)


@lru_cache(maxsize=1024)
def visible(user_id: int, role: Role = "viewer", record: Any = Record) -> ColumnElement[bool]:
    """Reachable, and not in the trash."""
    return and_(reachable(user_id, role, record), col(record.deleted_at).is_(None))


@lru_cache(maxsize=256)
def role_of(user_id: int) -> ColumnElement[Role | None]:
    return case(*((reachable(user_id, role), constant(role)) for role in reversed(ROLES)))


def visible_ids(user_id: int, role: Role = "viewer") -> Select[int]:
    """For filtering another table by its reference to a record."""
    return select(col(Record.id)).where(visible(user_id, role)).correlate(None)


def founded_projects(user_id: int) -> Select[int]:
    """Those that the user created and still owns. Owning alone is no consent, since anyone can hand a project over."""
    project = aliased(Record)
    first = and_(col(Version.record_id) == project.id, col(Version.version) == 1)
    founder = case((col(project.version) == 1, col(project.editor_id)), else_=col(Version.editor_id))
    owned = select(col(project.id)).outerjoin(Version, first).where(col(project.owner_id) == user_id)
    return owned.where(col(project.kind) == constant(PROJECT), founder == user_id)


def if_in_sight(user_id: int, reference: Any, field: str = "id") -> ColumnElement[Any]:
    """A field of the record that `reference` names, or null if the user cannot open that record."""
    target = aliased(Record)
    found = select(getattr(target, field)).where(col(target.id) == reference, visible(user_id, "viewer", target))
    return case((col(reference).is_not(None), found.correlate_except(target).scalar_subquery()))


@lru_cache(maxsize=256)
def not_superseded(user_id: int) -> ColumnElement[bool]:
    """A successor counts only for those who can open it."""
    return if_in_sight(user_id, Record.superseded_by).is_(None)


def constant(word: str) -> ColumnElement[Any]:
    """One of Scribe's own words, written into the SQL so that a prepared plan can count on it."""
    assert word.isidentifier()
    return literal_column(f"'{word}'")


def _granted(user_id: int, role: Role) -> ColumnElement[Any]:
    """Any of the user's own projects, or of the records shared with them or their groups at that role or above.

    A statement may hold the predicate ten times, and a function costs next to nothing to plan and start.
    As a subquery it runs once, if at all, and its array can be looked up in an index.
    """
    sufficient: ColumnElement[Any] = literal_column(f"'{{{','.join(ROLES[ROLES.index(role) : -1])}}}'")
    return any_(cast(select(func.granted_records(_person(user_id), sufficient)).scalar_subquery(), ARRAY(Integer)))


@lru_cache(maxsize=1024)
def _person(user_id: int) -> ColumnElement[int]:
    """One parameter, however often it is used."""
    return literal(user_id, Integer)
