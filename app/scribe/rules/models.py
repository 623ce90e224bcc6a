from typing import Any

from scribe.core.tables import json_list, text_list
from scribe.records.models import Detail


class RuleDetail(Detail, table=True):
    __tablename__ = "rules"

    when_to_apply: str = ""
    examples: list[str] = text_list()
    counter_examples: list[str] = text_list()
    commands: list[str] = text_list()
    writes: list[dict[str, Any]] = json_list()
