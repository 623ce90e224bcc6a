"""The catalogue of platforms, and which records are on them."""

from typing import Any

from sqlalchemy import Select, func
from sqlmodel import Session, col, delete, select

from scribe.canon.models import OnPlatform, Platform
from scribe.canon.schemas import PlatformCreate, PlatformUpdate
from scribe.core.database import lock
from scribe.core.errors import Conflict, Invalid, NotFound

_BY_NAME = func.lower(Platform.name)


def catalogue(db: Session) -> list[Platform]:
    return list(db.exec(select(Platform).order_by(_BY_NAME)))


def named(db: Session, name: str, field: str) -> Platform:
    if platform := _find(db, name):
        return platform
    known = ", ".join(platform.name for platform in catalogue(db))
    raise Invalid(f"{field}: {name} is not in the catalogue, which has: {known}. An admin can add to it.")


def with_id(db: Session, platform_id: int) -> Platform:
    if platform := db.get(Platform, platform_id):
        return platform
    raise NotFound(f"There is no platform with id {platform_id}. List them.")


def create(db: Session, args: PlatformCreate) -> Platform:
    _require_free(db, args.name)
    platform = Platform(**args.model_dump())
    db.add(platform)
    db.flush()
    return platform


def update(db: Session, args: PlatformUpdate) -> Platform:
    platform = with_id(db, args.id)
    if args.name:
        _require_free(db, args.name, platform)
        platform.name = args.name
    if "description" in args.model_fields_set:
        platform.description = args.description or ""
    return platform


def names_of(record_id: Any) -> Select[str]:
    """`record_id` is a number, or a column of an enclosing query."""
    return select(col(Platform.name)).join(OnPlatform).where(col(OnPlatform.record_id) == record_id).order_by(_BY_NAME)


def put_on(db: Session, record_id: int, names: list[str]) -> None:
    platform_ids = {named(db, name, "platforms").id for name in names}
    db.exec(delete(OnPlatform).where(col(OnPlatform.record_id) == record_id))
    db.add_all(OnPlatform(record_id=record_id, platform_id=platform_id) for platform_id in platform_ids)


def _find(db: Session, name: str) -> Platform | None:
    return db.exec(select(Platform).where(func.lower(name.strip()) == _BY_NAME)).first()


def _require_free(db: Session, name: str, unless: Platform | None = None) -> None:
    lock(db, "platforms")
    if (taken := _find(db, name)) and taken is not unless:
        raise Conflict(f"There is already a platform named {taken.name}. Choose another name.")
