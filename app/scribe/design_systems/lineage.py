"""Reading a system together with those that it extends."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from sqlalchemy import bindparam, select
from sqlmodel import Session, col

from scribe.core.call import Call
from scribe.core.errors import NotFound
from scribe.design_systems.models import DesignSystemDetail, ProjectDesign
from scribe.design_systems.resolution import Layers, Resolution, resolve
from scribe.design_systems.schemas import Token
from scribe.records.access import PROJECT
from scribe.records.models import Record
from scribe.records.reading import require

DESIGN_SYSTEM = "design_system"

_STEP = select(col(DesignSystemDetail.id), col(DesignSystemDetail.parent_id))
_START = _STEP.where(col(DesignSystemDetail.id) == bindparam("id")).cte(recursive=True)
_CHAIN = _START.union(_STEP.join(_START, _START.c.parent_id == DesignSystemDetail.id))
_ANCESTRY = select(_CHAIN.c.id, _CHAIN.c.parent_id, col(Record.updated_at)).join(Record, col(Record.id) == _CHAIN.c.id)
_USED = (
    select(col(Record.id))
    .join(ProjectDesign, col(ProjectDesign.design_system_id) == Record.id)
    .where(col(ProjectDesign.project_id) == bindparam("project"), col(Record.deleted_at).is_(None))
)


@dataclass(frozen=True)
class Design:
    lineage: list[int]
    """The system, then its parent, and so on."""
    resolution: Resolution


def ancestry(db: Session, system_id: int | None) -> dict[int, datetime]:
    """When the system and each of its ancestors last changed, the nearest first."""
    rows = {row.id: row for row in db.connection().execute(_ANCESTRY, {"id": system_id})}
    changed = {}
    while row := rows.pop(system_id, None):
        changed[row.id], system_id = row.updated_at, row.parent_id
    return changed


def own_tokens(system: DesignSystemDetail) -> list[Token]:
    return [Token.model_construct(**token) for token in system.tokens]


def layers_of(db: Session, system_id: int | None) -> Layers:
    db.flush()
    return [(each, own_tokens(db.get_one(DesignSystemDetail, each))) for each in reversed(ancestry(db, system_id))]


def design_of(db: Session, system_id: int) -> Design:
    changed = ancestry(db, system_id)
    kept = _kept(tuple(changed.items()))
    if not kept:
        kept.append(resolve(layers_of(db, system_id)))
    return Design(list(changed), kept[0])


def used_by(db: Session, project_id: int) -> int | None:
    return db.connection().scalar(_USED, {"project": project_id})


def open_design(call: Call, record_id: int) -> Design:
    """Of a design system, or of a project: whoever can see a project can see its values."""
    record = require(call, record_id)
    if record.kind not in (PROJECT, DESIGN_SYSTEM):
        raise NotFound(f"Record {record_id} is a {record.kind}. Name a design system, or a project that uses one.")
    if system_id := used_by(call.db, record_id) if record.kind == PROJECT else record_id:
        return design_of(call.db, system_id)
    raise NotFound(f"Project {record_id} has no design system. use_design_system gives it one.")


@lru_cache(maxsize=32)
def _kept(changed: tuple[tuple[int, datetime], ...]) -> list[Resolution]:
    """A place for the resolution of exactly these versions."""
    return []
