"""The one expression that says which records a user may reach. Every query on records goes through it."""

from functools import lru_cache
from typing import Any, Literal, get_args

from sqlalchemy import ColumnElement, Select, and_, any_, case, func, literal_column, or_, select
from sqlalchemy.orm import aliased
from sqlmodel import col

from scribe.accounts.models import GroupMember
from scribe.records.models import Record, Share

Role = Literal["viewer", "editor", "admin", "owner"]
ROLES: tuple[Role, ...] = get_args(Role)
PROJECT, SYSTEM = "project", "system"


@lru_cache(maxsize=1024)
def reachable(user_id: int, role: Role = "viewer", record: Any = Record) -> ColumnElement[bool]:
    """Whether the user holds at least `role` on `record` (the table or an alias), in the trash or not.

    Inside a project the project decides, so having written a record there grants nothing.
    """
    # Aliases keep these subqueries apart from whatever tables the enclosing query uses.
    project, share, member = aliased(Record), aliased(Share), aliased(GroupMember)
    owned = select(col(project.id)).where(col(project.owner_id) == user_id, col(project.kind) == constant(PROJECT))
    own = and_(col(record.owner_id) == user_id, col(record.project_id).is_(None))
    if role == "owner":
        return or_(own, _among(record.project_id, owned))
    groups = select(col(member.group_id)).where(col(member.user_id) == user_id)
    granted = select(col(share.record_id)).where(
        or_(col(share.user_id) == user_id, _among(share.group_id, groups)),
        col(share.role).in_([constant(sufficient) for sufficient in ROLES[ROLES.index(role) : -1]]),
    )
    return or_(own, _among(record.project_id, owned.union_all(granted)), _among(record.id, granted))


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


def _among(column: Any, ids: Any) -> ColumnElement[bool]:
    # Unlike IN, an array is worked out once and can be looked up in an index, even under OR.
    return col(column) == any_(func.array(ids.scalar_subquery()))
