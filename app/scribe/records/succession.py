"""One record superseding another."""

from sqlalchemy import select
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.errors import Invalid
from scribe.records.kinds import kind_of
from scribe.records.models import Record
from scribe.records.reading import require
from scribe.records.schemas import Succession
from scribe.records.writing import revising


def supersede(call: Call, args: Succession) -> Record:
    record = require(call, args.id, "editor", lock=True)
    if args.superseded_by and _leads_to(call, require(call, args.superseded_by).id, record.id):
        raise Invalid(f"superseded_by: record {record.id} would end up superseding itself. Name a newer record.")
    kind = kind_of(record)
    with revising(call, kind, kind.load(call.db, record)):
        record.superseded_by = args.superseded_by
    return record


def _leads_to(call: Call, start_id: int, end_id: int) -> bool:
    lock(call.db, "succession")  # or two writers could each close half of a cycle
    step = select(col(Record.id), col(Record.superseded_by))
    chain = step.where(col(Record.id) == start_id).cte(recursive=True)
    chain = chain.union(step.join(chain, chain.c.superseded_by == Record.id))
    return bool(call.db.scalar(select(chain.c.id).where(chain.c.id == end_id)))
