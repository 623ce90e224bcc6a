"""How much of the code is accounted for."""

from typing import get_args

from sqlalchemy import func, select
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.database import Rows, paginate
from scribe.core.errors import Invalid
from scribe.core.schemas import Page, Paged
from scribe.ledger.models import Ledger, ScannedFile, Shape
from scribe.ledger.schemas import Coverage, InProject, ProjectCoverage, Status
from scribe.ledger.shapes import NEEDS_REVIEW, within
from scribe.records.models import Record

_MOST_FOLDERS, _MOST_PROBLEMS = 200, 50
_COUNTS = (
    func.count().label("shapes"),
    func.count().filter(NEEDS_REVIEW).label("review"),
    *(func.count().filter(col(Shape.status) == status).label(status) for status in get_args(Status)),
)


def by_folder(call: Call, args: InProject) -> Coverage:
    project_id = args.project_id or call.project_id
    if project_id is None:
        raise Invalid("project_id: is needed, since this session has no project. list_projects shows them.")
    counts, prefix = _counts(call, args), f"{args.path}/" if args.path else ""
    child = func.split_part(func.substr(Shape.path, len(prefix) + 1), "/", 1).label("child")
    children = counts.add_columns(child).group_by(child).order_by(func.count().desc(), child).limit(_MOST_FOLDERS)
    own = col(Ledger.project_id) == project_id
    unread = (
        select(ScannedFile)
        .join(Ledger)
        .where(own, col(ScannedFile.problem) != "", func.starts_with(ScannedFile.path, prefix))
    )
    return Coverage.model_validate(
        {
            **call.db.execute(counts).mappings().one(),
            "folders": [
                {**row, "path": prefix + row.child} for row in call.db.execute(children).mappings() if row.child
            ],
            "repositories": call.db.scalars(select(Ledger).where(own).order_by(col(Ledger.id))).all(),
            "problems": call.db.scalars(unread.order_by(col(ScannedFile.path)).limit(_MOST_PROBLEMS)).all(),
        }
    )


def by_project(call: Call, page: Paged) -> Page[ProjectCoverage]:
    rows = (
        _counts(call, InProject())
        .add_columns(col(Record.id), col(Record.title))
        .join(Record, col(Record.id) == Ledger.project_id)
    )
    return paginate(
        call.db, rows.group_by(col(Record.id)).order_by(col(Record.title), col(Record.id)), page, ProjectCoverage
    )


def _counts(call: Call, args: InProject) -> Rows:
    return select(*_COUNTS).select_from(Shape).join(Ledger).where(*within(call, args))
