"""Listing and classifying shapes."""

from collections.abc import Sequence

from sqlalchemy import and_, exists, func, or_
from sqlalchemy.orm import aliased, defer
from sqlmodel import Session, col, select, update
from sqlmodel.sql.expression import Select

from scribe.core.call import Call
from scribe.core.errors import Invalid, NotFound
from scribe.core.schemas import Page
from scribe.ledger.models import Ledger, Shape
from scribe.ledger.proposals import Proposer, look_alike_groups
from scribe.ledger.schemas import (
    Candidate,
    CandidateList,
    Classification,
    Classified,
    FullShape,
    InProject,
    ShapeList,
    ShapePlace,
    ShapeSummary,
)
from scribe.records.access import PROJECT, visible_ids
from scribe.records.filters import Condition
from scribe.records.models import Record
from scribe.records.reading import require
from scribe.records.search import summarise
from scribe.snippets.service import SNIPPET

_MOST_IN_A_CANDIDATE = 50
_WITH_SNIPPET = ("instance", "variant")
_snippet = aliased(Record)
_SNIPPET_IS_LIVE = exists().where(col(_snippet.id) == Shape.snippet_id, col(_snippet.deleted_at).is_(None))

NEEDS_REVIEW = and_(
    col(Shape.status) != "unclassified",
    or_(
        col(Shape.classified_fingerprint) != Shape.fingerprint,
        and_(col(Shape.status).in_(_WITH_SNIPPET), ~_SNIPPET_IS_LIVE),
    ),
)

Row = tuple[Shape, Ledger, bool]


def within(call: Call, args: InProject) -> list[Condition]:
    """The shapes that the caller may see there. Who may see a project may see its shapes."""
    where: list[Condition] = [col(Shape.lost_in).is_(None), col(Ledger.project_id).in_(visible_ids(call.user.id))]
    if project_id := args.project_id or call.project_id:
        where.append(col(Ledger.project_id) == require(call, project_id, kind=PROJECT).id)
    if args.path:
        where.append(func.starts_with(col(Shape.path) + "/", f"{args.path}/"))
    return where


def list_shapes(call: Call, args: ShapeList) -> Page[ShapeSummary]:
    rows, proposer = _rows(*within(call, args)), Proposer(call)
    if args.snippet_id:
        rows = rows.where(Shape.snippet_id == require(call, args.snippet_id, kind=SNIPPET.name).id)
    if args.q:
        rows = rows.where(col(Shape.symbol).icontains(args.q, autoescape=True))
    if args.status == "proposed":
        proposed = [
            row for row in call.db.exec(rows.where(Shape.status == "unclassified")) if proposer.propose(*row[:2])
        ]
        page, total = proposed[args.offset : args.offset + args.limit], len(proposed)
    else:
        if args.status:
            rows = rows.where(NEEDS_REVIEW if args.status == "review" else col(Shape.status) == args.status)
        page = list(call.db.exec(rows.limit(args.limit).offset(args.offset)))
        total = call.db.scalar(rows.with_only_columns(func.count(col(Shape.id))).order_by(None)) or 0
    return Page[ShapeSummary](items=_summaries(call, page, proposer), total=total)


def get_shape(call: Call, shape_id: int) -> FullShape:
    [row] = _fetch(call, [shape_id])
    [summary], (shape, ledger, _) = _summaries(call, [row], Proposer(call)), row
    return FullShape(**dict(summary), repository=ledger.repository, last_line=shape.last_line, code=shape.code)


def list_candidates(call: Call, args: CandidateList) -> Page[Candidate]:
    rows, proposer = (
        _rows(*within(call, args), col(Shape.status) == "unclassified", col(Shape.sketch) != ""),
        Proposer(call),
    )
    groups = look_alike_groups(
        [shape for shape, ledger, _ in call.db.exec(rows) if not proposer.propose(shape, ledger)]
    )
    items = [
        Candidate(count=len(group), shapes=list(map(ShapePlace.model_validate, group[:_MOST_IN_A_CANDIDATE])))
        for group in groups[args.offset : args.offset + args.limit]
    ]
    return Page[Candidate](items=items, total=len(groups))


def classify(call: Call, args: Classification) -> Classified:
    """All of them, or none."""
    rows, proposer = _fetch(call, args.shape_ids), Proposer(call)
    for project_id in {ledger.project_id for _, ledger, _ in rows}:
        require(call, project_id, "editor")
    chosen = [_snippet_for(shape, ledger, args, proposer) for shape, ledger, _ in rows]
    for snippet_id in filter(None, set(chosen)):
        require(call, snippet_id, kind=SNIPPET.name)
    for (shape, _, _), chosen_id in zip(rows, chosen, strict=True):
        shape.status, shape.snippet_id, shape.merged_snippet_id = args.status, chosen_id, None
        shape.reason = "" if args.status == "unclassified" else args.reason.strip()
        shape.classified_fingerprint = shape.fingerprint
    return Classified(classified=len(rows))


def follow_merge(db: Session, source_id: int, survivor_id: int) -> None:
    merged = func.coalesce(Shape.merged_snippet_id, source_id)
    db.exec(
        update(Shape).where(col(Shape.snippet_id) == source_id).values(snippet_id=survivor_id, merged_snippet_id=merged)
    )


def undo_merge(db: Session, source_id: int) -> None:
    db.exec(
        update(Shape)
        .where(col(Shape.merged_snippet_id) == source_id)
        .values(snippet_id=source_id, merged_snippet_id=None)
    )


def _snippet_for(shape: Shape, ledger: Ledger, args: Classification, proposer: Proposer) -> int | None:
    if args.status not in _WITH_SNIPPET:
        return None
    if known := args.snippet_id or shape.snippet_id:
        return known
    if proposal := proposer.propose(shape, ledger):
        return proposal.id
    raise Invalid(f"snippet_id: is needed, since no snippet is proposed for shape {shape.id}.")


def _rows(*where: Condition) -> Select[Shape, Ledger, bool]:
    rows = select(Shape, Ledger, NEEDS_REVIEW).join(Ledger).where(*where).options(defer(Shape.code))  # type: ignore[arg-type]
    return rows.order_by(col(Shape.ledger_id), col(Shape.path), col(Shape.line), col(Shape.id))


def _fetch(call: Call, shape_ids: list[int]) -> Sequence[Row]:
    seen = col(Ledger.project_id).in_(visible_ids(call.user.id))
    rows = call.db.exec(_rows(seen, col(Shape.id).in_(shape_ids), col(Shape.lost_in).is_(None))).all()
    if unknown := set(shape_ids) - {shape.id for shape, _, _ in rows}:
        raise NotFound(f"There is no shape with id {min(unknown)}. A scan may have moved it: list them again.")
    return rows


def _summaries(call: Call, rows: Sequence[Row], proposer: Proposer) -> list[ShapeSummary]:
    snippets = summarise(call, [shape.snippet_id for shape, _, _ in rows if shape.snippet_id])
    return [
        ShapeSummary.model_validate(
            shape.model_dump(exclude={"code"})
            | {
                "snippet": snippets.get(shape.snippet_id or 0),
                "needs_review": needs_review or None,
                "proposal": proposer.propose(shape, ledger) if shape.status == "unclassified" else None,
            }
        )
        for shape, ledger, needs_review in rows
    ]
