"""The instance's shared areas."""

from sqlalchemy import func
from sqlmodel import Session, col, select

from scribe.core.database import lock
from scribe.core.errors import Conflict, Invalid, NotFound
from scribe.records.models import Area
from scribe.records.schemas import AreaCreate, AreaUpdate


def all_areas(db: Session) -> list[Area]:
    return list(db.exec(select(Area).order_by(func.lower(Area.name))))


def area_named(db: Session, name: str) -> Area:
    if area := _find(db, name):
        return area
    raise Invalid(f"area: is not one of the shared areas: {', '.join(area.name for area in all_areas(db))}.")


def area_with_id(db: Session, area_id: int) -> Area:
    if area := db.get(Area, area_id):
        return area
    raise NotFound(f"There is no area with id {area_id}. List them.")


def create_area(db: Session, args: AreaCreate) -> Area:
    _require_free(db, args.name)
    area = Area(**args.model_dump())
    db.add(area)
    db.flush()
    return area


def update_area(db: Session, args: AreaUpdate) -> Area:
    area = area_with_id(db, args.id)
    if args.name:
        _require_free(db, args.name, area)
        area.name = args.name
    if "description" in args.model_fields_set:
        area.description = args.description or ""
    return area


def _find(db: Session, name: str) -> Area | None:
    return db.exec(select(Area).where(func.lower(col(Area.name)) == func.lower(name.strip()))).first()


def _require_free(db: Session, name: str, unless: Area | None = None) -> None:
    lock(db, "areas")
    if (taken := _find(db, name)) and taken is not unless:
        raise Conflict(f"There is already an area named {taken.name}. Choose another name.")
