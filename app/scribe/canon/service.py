import hashlib
import re
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Label, func
from sqlmodel import Session, col

from scribe.canon import platforms, standings
from scribe.canon.models import IdeaDetail
from scribe.canon.schemas import Idea, IdeaCreate, Promotion
from scribe.core.call import Call
from scribe.core.database import as_objects
from scribe.core.errors import Invalid
from scribe.index.chunks import Passage
from scribe.records import reading, writing
from scribe.records.access import PROJECT, if_in_sight
from scribe.records.kinds import Entry, Kind, kind_of
from scribe.records.models import Record

_PROMOTABLE = ("note", "lesson", "snippet")
_LAYOUT = re.compile(r"[\s*_`#,;:]+|\.(?!\d)")


class IdeaKind(Kind[IdeaDetail, Idea]):
    name, detail, schema = standings.IDEA, IdeaDetail, Idea
    unversioned = frozenset({"revision", "substance"})
    incidental = frozenset({"retired"})

    def passages(self, db: Session, entry: Entry[IdeaDetail]) -> list[Passage]:
        return [Passage("\n\n".join(filter(None, _texts(entry))), entry.record.title)]

    def assign(self, call: Call, entry: Entry[IdeaDetail], values: dict[str, Any]) -> None:
        idea = entry.detail
        if values.get("exemplar_id"):
            reading.require(call, values["exemplar_id"], kind=PROJECT)
        if "platforms" in values:
            platforms.put_on(call.db, idea.id, values["platforms"] or [])
        substance = hashlib.sha256(_LAYOUT.sub("", " ".join(_texts(entry))).casefold().encode()).hexdigest()
        if substance != idea.substance and not values.get("minor"):
            idea.revision += 1
        idea.substance = substance

    def marks(self, user_id: int) -> Iterable[Label[Any]]:
        yield func.array(platforms.names_of(Record.id).correlate(Record).scalar_subquery()).label("platforms")
        yield if_in_sight(user_id, IdeaDetail.source_id).label("source_id")
        yield if_in_sight(user_id, IdeaDetail.exemplar_id).label("exemplar_id")
        yield if_in_sight(user_id, IdeaDetail.exemplar_id, "title").label("exemplar")
        by_project = func.lower(standings.project.title), col(standings.project.id)
        yield as_objects(standings.in_sight(user_id).order_by(*by_project)).label("answers")

    def references(self, db: Session, entry: Entry[IdeaDetail]) -> dict[str, Any]:
        return super().references(db, entry) | {"platforms": db.scalars(platforms.names_of(entry.record.id)).all()}

    def brief(self, db: Session, entry: Entry[IdeaDetail]) -> str:
        applies = f" Applies: {entry.detail.when_to_apply[:250]}" if entry.detail.when_to_apply else ""
        return f"open in this project (answer_idea).{applies}"


IDEA = IdeaKind()


def create_idea(call: Call, args: IdeaCreate, source_id: int | None = None) -> Idea:
    """It lands in no project unless one is named, since it is meant for them all."""
    args.model_fields_set.add("project_id")
    if "exemplar_id" not in args.model_fields_set:
        args.exemplar_id = call.project_id
    idea = writing.create(call, IDEA, args)
    idea.source_id = call.db.get_one(IdeaDetail, idea.id).source_id = source_id
    if not idea.platforms:
        call.notices.append("It has no platforms yet, so it reaches no project.")
    return idea


def promote(call: Call, args: Promotion) -> Idea:
    source = reading.require(call, args.id)
    if source.kind not in _PROMOTABLE:
        raise Invalid(f"id: is a {source.kind}. Only a note, a lesson or a snippet can be promoted; use create_idea.")
    content = kind_of(source).content(call.db, kind_of(source).load(call.db, source))
    home_id = reading.if_visible(call, source.project_id)
    draft = IdeaCreate.model_construct(
        title=source.title,
        body="\n\n".join(filter(None, [source.body, _fenced(content.get("code", ""), content.get("language", ""))])),
        tags=source.tags,
        why=args.why,
        when_to_apply=args.when_to_apply or content.get("when_to_apply") or content.get("when_to_use", ""),
        platforms=args.platforms or list(call.db.scalars(platforms.names_of(home_id))),
        exemplar_id=home_id,
        force=args.force,
    )
    return create_idea(call, draft, source.id)


def _texts(entry: Entry[IdeaDetail]) -> tuple[str, ...]:
    return entry.detail.when_to_apply, entry.record.body, entry.detail.why


def _fenced(code: str, language: str) -> str:
    fence = "`" * (max(map(len, re.findall("`{2,}", code)), default=2) + 1)
    return code and f"{fence}{language}\n{code.rstrip()}\n{fence}"
