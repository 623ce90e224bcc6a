"""Finding the record that an earlier import made."""

from functools import lru_cache
from typing import Any

from sqlalchemy import Select, Text, and_, any_, bindparam, func, or_, update
from sqlalchemy.dialects.postgresql import ARRAY, array
from sqlmodel import col, select

from scribe.core.call import Call
from scribe.records.access import reachable, visible
from scribe.records.models import Link, Record
from scribe.records.reading import require
from scribe.transfer.models import Origin
from scribe.transfer.schemas import Imported

_NEARBY = or_(col(Record.owner_id) == bindparam("user"), col(Record.project_id) == bindparam("project"))
_WAITING = update(Link).where(col(Link.target_id).is_(None))
_PIN_TO_NEW = _WAITING.where(
    col(Link.title) == any_(bindparam("names", type_=ARRAY(Text))),
    select(Record.id).where(Record.id == Link.source_id, _NEARBY).exists(),
).values(target_id=bindparam("target"))


def earlier(
    call: Call, project_id: int | None, identity: str, digest: str | None = None
) -> tuple[Origin, Record] | None:
    """By identity, or else by content, for a folder that has moved. Anyone's import into the same project counts."""
    arguments = {"identity": identity, "digest": digest, "project": project_id}
    found = call.db.execute(_lookup(call.user.id, bool(project_id)), arguments).first()
    return (found[0], found[1]) if found else None


def imported(call: Call, record_id: int) -> Imported:
    origin = call.db.get(Origin, require(call, record_id).id)
    return Imported(source=origin.label if origin else None, properties=origin.properties if origin else {})


def pin_links_waiting_for(call: Call, record: Record, names: list[str]) -> None:
    arguments = {"names": names, "user": call.user.id, "project": record.project_id, "target": record.id}
    call.db.connection().execute(_PIN_TO_NEW, arguments)


def pin_links_by_other_names(call: Call, record: Record) -> None:
    """A wikilink that names no title may name an imported note's file or alias."""
    call.db.flush()
    call.db.connection().execute(_pinning(call.user.id), {"source": record.id})


@lru_cache(maxsize=256)
def _pinning(user_id: int) -> Any:
    named = col(Origin.link_names).op("@>")(array([col(Link.title)]).cast(ARRAY(Text)))
    target = select(func.min(Record.id)).join(Origin, col(Origin.record_id) == Record.id).where(named, visible(user_id))
    return _WAITING.where(col(Link.source_id) == bindparam("source")).values(target_id=target.scalar_subquery())


@lru_cache(maxsize=256)
def _lookup(user_id: int, is_in_project: bool) -> Select[Origin, Record]:
    same = col(Origin.identity) == bindparam("identity")
    outside = and_(col(Origin.project_id).is_(None), col(Origin.user_id) == user_id)
    return (
        select(Origin, Record)
        .join(Record, col(Record.id) == Origin.record_id)
        .where(or_(same, col(Origin.digest) == bindparam("digest")), reachable(user_id))
        .where(col(Origin.project_id) == bindparam("project") if is_in_project else outside)
        .order_by(same.desc())
        .limit(1)
    )
