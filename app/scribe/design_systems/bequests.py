"""What becomes of the systems that extend a deleted one."""

from sqlalchemy import or_
from sqlmodel import col, select

from scribe.core.call import Call
from scribe.core.errors import Conflict
from scribe.design_systems.lineage import layers_of
from scribe.design_systems.models import DesignSystemDetail
from scribe.design_systems.resolution import declarations
from scribe.design_systems.service import DESIGN_SYSTEM
from scribe.records import writing
from scribe.records.access import visible
from scribe.records.models import Record


def provide_for_heirs(call: Call, deleted: Record) -> None:
    """`deleted` is a system, or a project with systems in it.

    Heirs that the caller can edit stop the deletion. Other people's must not, so they get copies of what they inherit.
    """
    going = select(Record.id).where(or_(col(Record.id) == deleted.id, col(Record.trashed_with_id) == deleted.id))
    going = going.correlate(None)
    found = select(Record, visible(call.user.id, "editor")).join(
        DesignSystemDetail, col(DesignSystemDetail.id) == Record.id
    )
    found = found.where(col(DesignSystemDetail.parent_id).in_(going), col(Record.id).not_in(going))
    heirs = call.db.exec(found.with_for_update(key_share=True, of=Record)).all()
    if names := ", ".join(f"{heir.title} (#{heir.id})" for heir, is_editable in heirs if is_editable):
        raise Conflict(f"Not deleted: {names} would lose inherited values. Change their parent, or delete them first.")
    for heir, _ in heirs:
        tokens = [each.token.model_dump() for each in declarations(layers_of(call.db, heir.id)).values()]
        writing.change(call, DESIGN_SYSTEM, DESIGN_SYSTEM.load(call.db, heir), {"parent_id": None, "tokens": tokens})
    if heirs:
        call.notices.append("The systems that extended it now hold copies of the values that they inherited.")
