"""How records connect."""

from pydantic import Field
from sqlalchemy import Integer, any_, literal
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import col, select

from scribe.core.call import Call
from scribe.core.database import paginate
from scribe.core.schemas import Output, Paged, Reply
from scribe.records import filters
from scribe.records.access import visible
from scribe.records.listing import NEWEST_FIRST
from scribe.records.models import Link, Record
from scribe.records.schemas import RecordFilter


class GraphRead(RecordFilter):
    limit: int = Field(default=2000, ge=1, le=5000)


class Node(Output):
    id: int
    kind: str
    title: str
    tags: list[str]


class Edge(Output):
    source: int
    target: int


class Graph(Reply):
    nodes: list[Node]
    """The notes and tasks that changed last."""
    edges: list[Edge]
    total: int
    """How many nodes there would be without the limit."""


def graph(call: Call, args: GraphRead) -> Graph:
    rows = select(Record.id, Record.kind, Record.title, Record.tags).where(filters.of_kinds("note", "task"))
    rows = rows.where(visible(call.user.id), *filters.conditions(call, args)).order_by(*NEWEST_FIRST)
    page = paginate(call.db, rows, Paged.model_construct(limit=args.limit), Node)
    shown = {node.id for node in page.items}
    links = select(Link.source_id, Link.target_id).where(
        col(Link.source_id) == any_(literal(list(shown), ARRAY(Integer)))
    )
    edges = [
        Edge(source=source, target=target)
        for source, target in call.db.exec(links.distinct())
        if target and target in shown and target != source
    ]
    return Graph(nodes=page.items, edges=edges, total=page.total)
