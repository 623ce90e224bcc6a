"""Systems: the parts of a project, each with a charter as its body."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Label, func, select
from sqlalchemy.orm import aliased
from sqlmodel import col

from scribe.core.call import Call
from scribe.core.schemas import Page
from scribe.projects.schemas import System, SystemSummary
from scribe.records import listing
from scribe.records.access import SYSTEM as NAME
from scribe.records.access import visible
from scribe.records.catalogues import AREAS
from scribe.records.kinds import Entry
from scribe.records.models import Area, Filing, Record, SystemDetail
from scribe.records.placement import ProjectPart
from scribe.records.schemas import RecordList

BY_TITLE = (func.lower(Record.title), col(Record.id))


class SystemKind(ProjectPart[SystemDetail, System]):
    name, detail, schema = NAME, SystemDetail, System

    def assign(self, call: Call, entry: Entry[SystemDetail], values: dict[str, Any]) -> None:
        super().assign(call, entry, values)
        if "area" in values:
            entry.detail.area_id = AREAS.named(call.db, values["area"]).id if values["area"] else None

    def marks(self, user_id: int) -> Iterable[Label[Any]]:
        yield select(col(Area.name)).where(col(Area.id) == SystemDetail.area_id).scalar_subquery().label("area")
        filed = aliased(Record)
        count = select(func.count()).select_from(Filing).join(filed, col(filed.id) == Filing.record_id)
        count = count.where(col(Filing.system_id) == Record.id, visible(user_id, "viewer", filed))
        yield count.correlate(Record).scalar_subquery().label("record_count")


SYSTEM = SystemKind()


def list_systems(call: Call, args: RecordList) -> Page[SystemSummary]:
    return listing.list_records(call, SYSTEM, args, SystemSummary, order=BY_TITLE)
