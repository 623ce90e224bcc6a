from sqlmodel import Session

from scribe.index.chunks import Passage
from scribe.records.kinds import Entry, Kind
from scribe.rules.models import RuleDetail
from scribe.rules.schemas import Rule

EXAMPLE, COUNTER_EXAMPLE = "example", "counter-example"


class RuleKind(Kind[RuleDetail, Rule]):
    name, detail, schema = "rule", RuleDetail, Rule

    def passages(self, db: Session, entry: Entry[RuleDetail]) -> list[Passage]:
        rule = entry.detail
        return [
            Passage(f"{rule.when_to_apply}\n{entry.record.body}", entry.record.title),
            *(Passage(text, part=EXAMPLE, is_searchable=False) for text in rule.examples),
            *(Passage(text, part=COUNTER_EXAMPLE, is_searchable=False) for text in rule.counter_examples),
        ]

    def brief(self, db: Session, entry: Entry[RuleDetail]) -> str:
        return entry.record.body


RULE = RuleKind()
