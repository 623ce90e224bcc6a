"""Finding snippets by where they are recorded."""

from typing import Any

from sqlalchemy import Text, column, exists, func, or_
from sqlmodel import col

from scribe.records.filters import Condition
from scribe.snippets.models import SnippetDetail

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


def describe(location: dict[str, Any]) -> str:
    """Such as `total in shop:src/cart.py`."""
    file = ":".join(filter(None, [location["repo"], location["path"]]))
    return " in ".join(filter(None, [location["symbol"], file]))
