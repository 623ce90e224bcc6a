from typing import Any

from sqlalchemy import ColumnElement, bindparam, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col

from scribe.core.database import lock
from scribe.options.models import StoredOptions
from scribe.options.schemas import Options

INSTANCE = None
"""In place of a user's id, for the settings of the whole instance."""


def chosen_by(user_id: Any) -> ColumnElement[Any]:
    """All that a user has chosen, by section. A query that runs anyway can fetch it, and pass it to `remember`."""
    sections = func.json_object_agg(StoredOptions.section, StoredOptions.chosen)
    return select(sections).where(col(StoredOptions.user_id) == user_id).scalar_subquery()


_OF_USER, _OF_INSTANCE = select(chosen_by(bindparam("user_id"))), select(chosen_by(INSTANCE))


def remember(db: Session, user_id: int | None, chosen: dict[str, Any] | None) -> None:
    """For the rest of this transaction."""
    db.info["options", user_id] = chosen or {}


def read[OptionsT: Options](db: Session, section: type[OptionsT], user_id: int | None) -> OptionsT:
    if ("options", user_id) not in db.info:
        _fetch(db, user_id)
    return section.model_validate(db.info["options", user_id].get(section.section, {}), extra="ignore")


def change[OptionsT: Options](db: Session, changes: OptionsT, user_id: int | None) -> OptionsT:
    """Store the fields that `changes` names, and return the whole section."""
    lock(db, f"options {changes.section} {user_id}")
    _fetch(db, user_id)
    section = type(changes)
    merged = section.model_validate(read(db, section, user_id).model_dump() | changes.given())
    chosen = merged.model_dump(mode="json", exclude_defaults=True)
    row = insert(StoredOptions).values(user_id=user_id, section=changes.section, chosen=chosen)
    db.exec(row.on_conflict_do_update(index_elements=["user_id", "section"], set_={"chosen": chosen}))
    _fetch(db, user_id)
    return merged


def _fetch(db: Session, user_id: int | None) -> None:
    remember(db, user_id, db.connection().scalar(_OF_USER if user_id else _OF_INSTANCE, {"user_id": user_id}))
