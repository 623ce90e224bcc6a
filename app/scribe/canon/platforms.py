"""The catalogue of platforms, and which records are on them."""

from typing import Any

from sqlalchemy import Select, func
from sqlmodel import Session, col, delete, select

from scribe.canon.models import OnPlatform, Platform
from scribe.records.catalogues import Catalogue

PLATFORMS = Catalogue(Platform, "platform")

_BY_NAME = func.lower(Platform.name)


def names_of(record_id: Any) -> Select[str]:
    """`record_id` is a number, or a column of an enclosing query."""
    return select(col(Platform.name)).join(OnPlatform).where(col(OnPlatform.record_id) == record_id).order_by(_BY_NAME)


def put_on(db: Session, record_id: int, names: list[str]) -> None:
    platform_ids = {PLATFORMS.named(db, name, "platforms").id for name in names}
    db.exec(delete(OnPlatform).where(col(OnPlatform.record_id) == record_id))
    db.add_all(OnPlatform(record_id=record_id, platform_id=platform_id) for platform_id in platform_ids)
