"""What becomes of the systems that extend one that is deleted, or no longer shared."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Select, func, or_
from sqlalchemy.orm import aliased
from sqlmodel import col, delete, select

from scribe.core.call import Call
from scribe.core.errors import Conflict
from scribe.design_systems.lineage import layers_of
from scribe.design_systems.models import DesignSystemDetail, ProjectDesign
from scribe.design_systems.resolution import declarations
from scribe.design_systems.service import DESIGN_SYSTEM
from scribe.records import writing
from scribe.records.access import PROJECT, reachable, visible
from scribe.records.models import Record


def provide_for_heirs(call: Call, deleted: Record) -> None:
    """`deleted` is a system, or a project with systems in it.

    Heirs that the caller can edit stop the deletion. Other people's must not, so they get copies of what they inherit.
    """
    heirs = _heirs_of(
        select(Record.id).where(or_(col(Record.id) == deleted.id, col(Record.trashed_with_id) == deleted.id))
    )
    editable = call.db.scalars(heirs.where(visible(call.user.id, "editor")))
    if names := ", ".join(f"{heir.title} (#{heir.id})" for heir in editable):
        raise Conflict(f"Not deleted: {names} would lose inherited values. Change their parent, or delete them first.")
    _detach(call, heirs)


def settle_estate(call: Call, user_id: int) -> None:
    """Before a user is removed, and their systems with them."""
    projects = select(Record.id).where(Record.owner_id == user_id, Record.kind == PROJECT).correlate(None)
    goes = or_(col(Record.project_id).is_(None), col(Record.project_id).in_(projects))
    _detach(call, _heirs_of(select(Record.id).where(Record.owner_id == user_id, goes)))


def cut_off(call: Call, user_id: int) -> None:
    """Later values must not reach someone who has lost a system, unless its owner still works on what uses it."""
    source = aliased(Record)
    lost = ~func.coalesce(reachable(user_id, "viewer", source), False)
    own = select(Record.id, source.owner_id).select_from(Record).where(Record.owner_id == user_id, lost)
    heirs = own.join(DesignSystemDetail, col(DesignSystemDetail.id) == Record.id)
    users = own.join(ProjectDesign, col(ProjectDesign.project_id) == Record.id)

    def estranged(pairs: Any) -> list[int]:
        return [
            record_id
            for record_id, owner_id in call.db.exec(pairs).all()
            if not call.db.scalar(select(Record.id).where(Record.id == record_id, reachable(owner_id, "editor")))
        ]

    orphans = estranged(heirs.join(source, col(source.id) == DesignSystemDetail.parent_id))
    _detach(replace(call, notices=[]), select(Record).where(col(Record.id).in_(orphans)))
    projects = estranged(users.join(source, col(source.id) == ProjectDesign.design_system_id))
    call.db.exec(delete(ProjectDesign).where(col(ProjectDesign.project_id).in_(projects)))


def _heirs_of(going: Select[int]) -> Select[Record]:
    going = going.correlate(None)
    systems = select(Record).join(DesignSystemDetail, col(DesignSystemDetail.id) == Record.id)
    return systems.where(col(DesignSystemDetail.parent_id).in_(going), col(Record.id).not_in(going))


def _detach(call: Call, heirs: Select[Record]) -> None:
    found = call.db.scalars(heirs.with_for_update(key_share=True, of=Record)).all()
    for heir in found:
        tokens = [each.token.model_dump() for each in declarations(layers_of(call.db, heir.id)).values()]
        writing.change(call, DESIGN_SYSTEM, DESIGN_SYSTEM.load(call.db, heir), {"parent_id": None, "tokens": tokens})
    if found:
        call.notices.append("Design systems that extended a deleted one now hold copies of what they inherited.")
