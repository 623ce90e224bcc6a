"""Rulebooks and their topics, which group one person's global rules."""

from typing import Any

from sqlalchemy import func
from sqlmodel import col, select

from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.errors import Conflict, Invalid, NotFound
from scribe.core.schemas import Done, Page
from scribe.records.access import visible_ids
from scribe.rules.models import Rulebook, RuleDetail, Topic
from scribe.rules.schemas import Heading, HeadingChange, ListedRulebook, ListedTopic, SavedHeading, TopicCreate


def list_rulebooks(call: Call) -> Page[ListedRulebook]:
    own = Rulebook.owner_id == call.user.id
    books = {
        book.id: ListedRulebook(**book.model_dump(), topics=[])
        for book in call.db.exec(select(Rulebook).where(own).order_by(func.lower(Rulebook.title)))
    }
    rules = select(func.count()).where(
        RuleDetail.topic_id == Topic.id, col(RuleDetail.id).in_(visible_ids(call.user.id))
    )
    topics = select(Topic, rules.scalar_subquery()).join(Rulebook).where(col(Rulebook.id).in_(books))
    for topic, count in call.db.exec(topics.order_by(func.lower(Topic.title))):
        books[topic.rulebook_id].topics.append(ListedTopic(**topic.model_dump(), rule_count=count))
    return Page[ListedRulebook](items=list(books.values()), total=len(books))


def own_rulebook(call: Call, rulebook_id: int) -> Rulebook:
    if book := call.db.exec(select(Rulebook).filter_by(id=rulebook_id, owner_id=call.user.id)).first():
        return book
    raise NotFound(f"There is no rulebook with id {rulebook_id}. list_rulebooks shows yours.")


def own_topic(call: Call, topic_id: int) -> Topic:
    found = select(Topic).join(Rulebook).where(Topic.id == topic_id, Rulebook.owner_id == call.user.id)
    with call.db.no_autoflush:  # a rule may already name the topic, and must not be written before it is found
        topic = call.db.exec(found).first()
    if topic is None:
        raise NotFound(f"There is no topic with id {topic_id}. list_rulebooks shows yours.")
    return topic


def create_rulebook(call: Call, args: Heading) -> SavedHeading:
    return _save(call, Rulebook(owner_id=call.user.id, title=args.title), args.model_dump())


def create_topic(call: Call, args: TopicCreate) -> SavedHeading:
    topic = Topic(rulebook_id=own_rulebook(call, args.rulebook_id).id, title=args.title)
    return _save(call, topic, args.model_dump(exclude={"rulebook_id"}))


def topic_named(call: Call, rulebook: Heading, topic: Heading) -> Topic | SavedHeading:
    """Made, with its rulebook, if the caller lacks it."""
    book = call.db.exec(select(Rulebook).filter_by(owner_id=call.user.id, title=rulebook.title)).first()
    book_id = (book or create_rulebook(call, rulebook)).id
    found = call.db.exec(select(Topic).filter_by(rulebook_id=book_id, title=topic.title)).first()
    return found or create_topic(call, TopicCreate(rulebook_id=book_id, **topic.model_dump()))


def update(call: Call, row: Rulebook | Topic, args: HeadingChange) -> SavedHeading:
    return _save(call, row, row.model_dump(include={"title", "description"}) | args.given())


def remove(call: Call, row: Rulebook | Topic) -> Done:
    call.db.delete(row)
    return Done()


def _save(call: Call, row: Rulebook | Topic, values: dict[str, Any]) -> SavedHeading:
    if values["title"] is None:
        raise Invalid("title: cannot be cleared. Give a value, or leave it out.")
    lock(call.db, f"rulebooks {call.user.id}")
    table, place = type(row), row.model_dump(include={"owner_id", "rulebook_id"})
    namesake = call.db.exec(select(table.id).filter_by(**place, title=values["title"])).first()
    if namesake not in (None, row.id):
        raise Conflict(f"title: is taken by {table.__name__.lower()} {namesake}. Use that one, or another title.")
    row.title, row.description = values["title"], values["description"] or ""
    call.db.add(row)
    call.db.flush()
    return SavedHeading.model_validate(row)
