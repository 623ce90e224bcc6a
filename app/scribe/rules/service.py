"""Rules and lessons as kinds of record."""

from typing import Any

from sqlmodel import Session, col, delete, select

from scribe.core.call import Call
from scribe.core.errors import Invalid
from scribe.core.schemas import Page
from scribe.index.chunks import Passage
from scribe.records import listing, reading, writing
from scribe.records.access import visible, visible_ids
from scribe.records.filters import in_project
from scribe.records.kinds import Entry, Kind
from scribe.records.models import Record
from scribe.records.schemas import FullRecord
from scribe.rules import checks, rulebooks
from scribe.rules.models import CuedDetail, Illustration, LessonDetail, RuleDetail, Topic
from scribe.rules.schemas import Lesson, Rule, RuleCreate, RuleList, RuleSummary

EXAMPLE, COUNTER_EXAMPLE, CUES = "example", "counter-example", "cues"


class CuedKind[CuedT: CuedDetail, SchemaT: FullRecord](Kind[CuedT, SchemaT]):
    def passages(self, db: Session, entry: Entry[CuedT]) -> list[Passage]:
        cued = entry.detail
        literals = " ".join([*cued.commands, *(text for write in cued.writes for text in write.get("contains", []))])
        return [
            Passage(f"{cued.when_to_apply}\n{entry.record.body}", entry.record.title),
            *(Passage(text, part=EXAMPLE, is_searchable=False) for text in cued.examples),
            *(Passage(text, part=COUNTER_EXAMPLE, is_searchable=False) for text in cued.counter_examples),
            Passage(" ".join(dict.fromkeys(literals.split())), part=CUES, is_searchable=False),
        ]

    def brief(self, db: Session, entry: Entry[CuedT]) -> str:
        return entry.record.body


class RuleKind(CuedKind[RuleDetail, Rule]):
    name, detail, schema = "rule", RuleDetail, Rule

    def assign(self, call: Call, entry: Entry[RuleDetail], values: dict[str, Any]) -> None:
        record, rule = entry.record, entry.detail
        if values.get("topic_id"):
            rulebooks.own_topic(call, values["topic_id"])
            if record.project_id or record.owner_id != call.user.id:
                raise Invalid("topic_id: a topic holds only your own global rules. Set project_id to null.")
        if values.get("overrides_id"):
            target = reading.require(call, values["overrides_id"], kind=self.name)
            if target.project_id or not record.project_id:
                raise Invalid("overrides_id: only a project's rule can override, and only a global one.")
        if record.project_id:
            rule.topic_id = None
        else:
            rule.overrides_id = None

    def check(self, call: Call, entry: Entry[RuleDetail]) -> None:
        if entry.detail.hold and not entry.detail.commands:
            raise Invalid("hold: needs commands, since only a shell command can be held.")

    def related(self, call: Call, entry: Entry[RuleDetail]) -> dict[str, Any]:
        lessons = select(Illustration.lesson_id).where(Illustration.rule_id == entry.record.id)
        overriding = select(RuleDetail.id).where(RuleDetail.overrides_id == entry.record.id)
        return {
            "overrides_id": reading.if_visible(call, entry.detail.overrides_id),
            "overridden_by_ids": _visible_among(call, overriding),
            "lesson_ids": _visible_among(call, lessons),
            "checks": checks.latest(call.db, entry.record.id),
        }

    def label(self, entry: Entry[RuleDetail]) -> str:
        return "preference" if entry.detail.preference else self.name


class LessonKind(CuedKind[LessonDetail, Lesson]):
    name, detail, schema = "lesson", LessonDetail, Lesson

    def passages(self, db: Session, entry: Entry[LessonDetail]) -> list[Passage]:
        return [*super().passages(db, entry), *(Passage(text, part=EXAMPLE) for text in entry.detail.errors)]

    def assign(self, call: Call, entry: Entry[LessonDetail], values: dict[str, Any]) -> None:
        if "rule_ids" in values:
            wanted = {reading.require(call, rule_id, kind=RULE.name).id for rule_id in values["rule_ids"] or []}
            # Rules that this editor cannot see were not theirs to leave out.
            known = col(Illustration.rule_id).in_(visible_ids(call.user.id))
            call.db.exec(delete(Illustration).where(col(Illustration.lesson_id) == entry.record.id, known))
            call.db.add_all(Illustration(lesson_id=entry.record.id, rule_id=rule_id) for rule_id in wanted)

    def related(self, call: Call, entry: Entry[LessonDetail]) -> dict[str, Any]:
        rules = select(Illustration.rule_id).where(Illustration.lesson_id == entry.record.id)
        return {"rule_ids": _visible_among(call, rules)}


RULE, LESSON = RuleKind(), LessonKind()


def create_rule(call: Call, args: RuleCreate) -> Rule:
    if args.topic_id:
        rulebooks.own_topic(call, args.topic_id)
        args.project_id = args.project_id  # now named, so it does not default to the session's project
    return writing.create(call, RULE, args)


def list_rules(call: Call, args: RuleList) -> Page[RuleSummary]:
    where = []
    if args.topic_id:
        where.append(col(RuleDetail.topic_id) == args.topic_id)
    if args.rulebook_id:
        where.append(col(RuleDetail.topic_id).in_(select(Topic.id).where(Topic.rulebook_id == args.rulebook_id)))
    if args.moment:
        where.append(col(RuleDetail.moments).op("@>")([args.moment]))
    if args.global_only:
        where.append(in_project(None))
    if args.check_due:
        where.append(checks.is_due())
    if call.project_id and "project_id" not in args.model_fields_set:
        overriding = select(RuleDetail.overrides_id).join(Record, col(Record.id) == RuleDetail.id).correlate(None)
        here = (in_project(call.project_id), visible(call.user.id), checks.in_force())
        where.append(col(Record.id).not_in(overriding.where(*here, col(RuleDetail.overrides_id).is_not(None))))
    return listing.list_records(call, RULE, args, RuleSummary, *where)


def _visible_among(call: Call, record_ids: Any) -> list[int]:
    found = select(Record.id).where(col(Record.id).in_(record_ids), visible(call.user.id))
    return list(call.db.exec(found.order_by(col(Record.id))))
