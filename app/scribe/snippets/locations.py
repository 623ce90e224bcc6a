"""Finding snippets by where they are recorded."""

import posixpath
from functools import lru_cache
from typing import Any

from sqlalchemy import Text, and_, bindparam, case, column, exists, func, or_, select
from sqlmodel import Session, col

from scribe.core.database import Rows
from scribe.projects.models import Binding
from scribe.records.access import visible
from scribe.records.filters import Condition, of_kinds
from scribe.records.models import Record
from scribe.snippets.models import SnippetDetail

_MOST_NEAR = 200

LOCATION = (
    func.jsonb_to_recordset(col(SnippetDetail.locations))
    .table_valued(column("repo", Text), column("path", Text), column("symbol", Text), joins_implicitly=True)
    .render_derived("location", with_types=True)
)
"""One row for each location of a snippet."""


def located(repo: str, path: str, symbol: str) -> list[Condition]:
    """All the parts given hold within one location."""
    parts: list[Condition] = []
    if repo:
        parts.append(func.lower(LOCATION.c.repo) == func.lower(repo))
    if path:
        parts.append(func.starts_with(LOCATION.c.path + "/", f"{path}/"))
    if symbol:
        parts.append(or_(LOCATION.c.symbol == symbol, LOCATION.c.symbol.endswith(f".{symbol}", autoescape=True)))
    return [exists().select_from(LOCATION).where(*parts)] if parts else []


def recorded_near(db: Session, user_id: int, scope: Condition, project_id: int, path: str) -> dict[int, int]:
    """The snippets at a file (0), in its folder (1) or on a folder above it (2), the nearest first.

    One that has no project has to name a repository of this project.
    """
    arguments = {"project": project_id, "path": path, "folder": posixpath.dirname(path)}
    return {row.id: row.distance for row in db.connection().execute(_near(user_id, scope), arguments)}


@lru_cache(maxsize=256)
def _near(user_id: int, scope: Condition) -> Rows:
    path, folder, there = bindparam("path", type_=Text), bindparam("folder", type_=Text), LOCATION.c.path
    without_file = func.regexp_replace(there, r"(^|/)[^/]*\.[^/]*$", "")
    distance = case(
        (there == path, 0), (and_(there != "", without_file == folder), 1), (func.starts_with(path, there + "/"), 2)
    )
    names_repository = (
        exists()
        .where(
            col(Binding.user_id) == user_id,
            col(Binding.project_id) == bindparam("project"),
            func.right(Binding.repository, func.length(LOCATION.c.repo) + 1)
            == "/" + func.lower(LOCATION.c.repo, type_=Text),
        )
        .correlate(LOCATION)
    )
    nearest = func.min(distance).label("distance")
    return (
        select(col(Record.id), nearest)
        .join(SnippetDetail)
        .where(visible(user_id), of_kinds("snippet"), scope, distance.is_not(None))
        .where(or_(col(Record.project_id).is_not(None), names_repository))
        .group_by(col(Record.id))
        .order_by(nearest, col(Record.updated_at).desc())
        .limit(_MOST_NEAR)
    )


def describe(location: dict[str, Any]) -> str:
    """Such as `total in shop:src/cart.py`."""
    file = ":".join(filter(None, [location["repo"], location["path"]]))
    return " in ".join(filter(None, [location["symbol"], file]))
