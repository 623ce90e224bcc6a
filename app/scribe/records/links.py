"""Links between records. A wikilink is pinned to its target's id, so that it survives a rename."""

from collections.abc import Collection

from sqlalchemy import Text, any_, bindparam, func, literal, or_, update
from sqlalchemy.dialects.postgresql import ARRAY, insert
from sqlmodel import col, delete, select

from scribe.core.call import Call
from scribe.core.errors import Invalid
from scribe.core.schemas import ById, Id, Output, Reply
from scribe.records.access import visible, visible_ids
from scribe.records.filters import Condition
from scribe.records.listing import NEWEST_FIRST, summaries
from scribe.records.models import Link, Record
from scribe.records.reading import require
from scribe.records.schemas import Summary
from scribe.records.wikilinks import bare_title, linked_id, wikilinks

_MOST_LISTED = 200
_EXPLICIT = col(Link.written) == ""
_NEAR_NEW_TARGET = select(Record.id).where(
    Record.id == Link.source_id,
    or_(col(Record.owner_id) == bindparam("owner"), col(Record.project_id) == bindparam("project")),
)
_PIN_WAITING = (
    update(Link)
    .where(col(Link.target_id).is_(None), col(Link.title) == bindparam("bare"), _NEAR_NEW_TARGET.exists())
    .where(or_(col(Link.title) == bindparam("whole"), func.lower(Link.written) == bindparam("whole")))
    .values(target_id=bindparam("target"))
)


class LinkChange(ById):
    target_id: Id


class Wikilink(Output):
    written: str
    """What stands between the brackets, before any `|`."""
    id: int | None
    """The record that it opens, if the caller can see one."""
    kind: str | None
    title: str | None


class Links(Reply):
    wikilinks: list[Wikilink]
    related: list[Summary]
    """Linked with `link_records`, from either end."""
    backlinks: list[Summary]
    """Records whose bodies link here."""


def index_wikilinks(call: Call, record: Record, *, is_new: bool) -> None:
    written = wikilinks(record.body)
    own = (col(Link.source_id) == record.id, ~_EXPLICIT)
    if not is_new:
        call.db.exec(delete(Link).where(*own, ~(col(Link.written) == any_(literal(written, ARRAY(Text))))))
    if written:
        known = set(call.db.exec(select(Link.written).where(*own)))
        targets = _resolve(call, record, [text for text in written if text not in known])
        call.db.add_all(
            Link(source_id=record.id, written=text, title=bare_title(text), target_id=target.id if target else None)
            for text, target in targets.items()
        )


def pin_waiting_links(call: Call, record: Record) -> None:
    """Links that the same owner, or the same project, wrote to this title before it existed."""
    names = {"bare": bare_title(record.title), "whole": record.title.lower()}
    call.db.connection().execute(
        _PIN_WAITING, names | {"owner": record.owner_id, "project": record.project_id, "target": record.id}
    )


def links_of(call: Call, record_id: int) -> Links:
    record = require(call, record_id)
    pinned = select(Link.written, Record).join(Record, col(Record.id) == Link.target_id)
    targets: dict[str, Summary | Record | None] = dict.fromkeys(wikilinks(record.body))
    targets |= dict(call.db.exec(pinned.where(Link.source_id == record.id, ~_EXPLICIT, visible(call.user.id))).all())
    targets |= _resolve(call, record, [text for text, target in targets.items() if target is None])
    sources = select(Link.source_id).where(Link.target_id == record.id)
    related = sources.where(_EXPLICIT).union(select(Link.target_id).where(Link.source_id == record.id, _EXPLICIT))
    return Links(
        wikilinks=[
            Wikilink(written=text, **{name: getattr(target, name, None) for name in ("id", "kind", "title")})
            for text, target in targets.items()
        ],
        related=_listed(call, col(Record.id).in_(related)),
        backlinks=_listed(call, col(Record.id).in_(sources.where(~_EXPLICIT))),
    )


def link(call: Call, args: LinkChange) -> Links:
    if args.id == args.target_id:
        raise Invalid("target_id: a record cannot be linked to itself.")
    relate(call, require(call, args.id, "editor").id, args.target_id)
    return links_of(call, args.id)


def relate(call: Call, source_id: int, target_id: int) -> None:
    ends = {"source_id": source_id, "target_id": require(call, target_id).id}
    call.db.exec(insert(Link).values(**ends, written="", title="").on_conflict_do_nothing())


def unlink(call: Call, args: LinkChange) -> Links:
    ends = [require(call, args.id, "editor").id, require(call, args.target_id).id]
    between = delete(Link).where(_EXPLICIT, col(Link.source_id).in_(ends), col(Link.target_id).in_(ends))
    call.db.exec(between.where(col(Link.source_id).in_(visible_ids(call.user.id, "editor"))))
    return links_of(call, args.id)


def _resolve(call: Call, source: Record, written: Collection[str]) -> dict[str, Summary | None]:
    """Of several records with a title, one in the source's project wins, then the oldest."""
    if not written:
        return {}
    titles = literal([title for text in written for title in (text.lower(), bare_title(text))], ARRAY(Text))
    named = or_(
        func.lower(Record.title) == any_(titles), col(Record.id).in_(list(filter(None, map(linked_id, written))))
    )
    beside = col(Record.project_id).is_not_distinct_from(source.project_id)
    rows = summaries(call.user.id, Summary).where(visible(call.user.id), named).order_by(beside, col(Record.id).desc())
    found = [Summary.model_validate(row) for row in call.db.execute(rows).mappings()]
    by_name = {record.title.lower(): record for record in found} | {f"#{record.id}": record for record in found}
    return {text: by_name.get(text.lower()) or by_name.get(bare_title(text)) for text in written}


def _listed(call: Call, among: Condition) -> list[Summary]:
    rows = summaries(call.user.id, Summary).where(visible(call.user.id), among).order_by(*NEWEST_FIRST)
    return [Summary.model_validate(row) for row in call.db.execute(rows.limit(_MOST_LISTED)).mappings()]
