from typing import TypeVar

from sqlalchemy import bindparam, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col

from scribe.core.database import lock
from scribe.options.models import StoredOptions
from scribe.options.schemas import Options

OptionsT = TypeVar("OptionsT", bound=Options)

INSTANCE = None
"""In place of a user's id, for the settings of the whole instance."""

_CHOSEN = select(col(StoredOptions.chosen)).where(
    col(StoredOptions.section) == bindparam("section"), func.coalesce(StoredOptions.user_id, 0) == bindparam("user_id")
)


def read(db: Session, section: type[OptionsT], user_id: int | None) -> OptionsT:
    chosen = db.connection().scalar(_CHOSEN, {"section": section.section, "user_id": user_id or 0})
    return section.model_validate(chosen or {}, extra="ignore")


def change(db: Session, changes: OptionsT, user_id: int | None) -> OptionsT:
    """Store the fields that `changes` names, and return the whole section."""
    lock(db, f"options {changes.section} {user_id}")
    section = type(changes)
    merged = section.model_validate(read(db, section, user_id).model_dump() | changes.given())
    chosen = merged.model_dump(mode="json", exclude_defaults=True)
    row = insert(StoredOptions).values(user_id=user_id, section=changes.section, chosen=chosen)
    db.exec(row.on_conflict_do_update(index_elements=["user_id", "section"], set_={"chosen": chosen}))
    return merged
