"""Warning the author of a rule that misses its own examples, or fires on its counter-examples."""

from scribe.core.call import Call
from scribe.index.query import Query
from scribe.options import service as options
from scribe.recall.tuning import RecallOptions
from scribe.recall.wording import shorten
from scribe.rules.cues import CueIndex
from scribe.rules.matching import profiles_of
from scribe.rules.meaning import MeaningIndex
from scribe.rules.schemas import Lesson, Rule
from scribe.rules.shell import simple_commands

_MOST_EMBEDDED = 120
_MOST_QUOTED = 3


def warnings(call: Call, rule: Rule | Lesson) -> list[str]:
    """Each text is tried as a prompt and as a command."""
    if not (rule.examples or rule.counter_examples):
        return []
    profiles = profiles_of(call.db, [rule.id], _MOST_EMBEDDED)
    meaning, cues = MeaningIndex(profiles), CueIndex()
    cues.add(rule.id, rule.commands)
    threshold = options.read(call.db, RecallOptions, call.user.id).on("prompt").rule_threshold

    def fires(text: str) -> bool:
        is_cued = any(any(cues.at_command(command)) for command in simple_commands(text))
        return is_cued or meaning.scores(Query(call.db, text)).get(rule.id, 0) >= threshold

    missed = [text for text in rule.examples if profiles and not fires(text)]
    wrong = [text for text in rule.counter_examples if fires(text)]
    found = []
    if missed:
        found.append(f"It misses its own examples: {_quoted(missed)}. Make them more particular to it.")
    if wrong:
        found.append(f"It fires on its counter-examples: {_quoted(wrong)}. Narrow its commands or its examples.")
    return found


def _quoted(texts: list[str]) -> str:
    more = f" and {len(texts) - _MOST_QUOTED} more" if len(texts) > _MOST_QUOTED else ""
    return ", ".join(f'"{shorten(text, 80)}"' for text in texts[:_MOST_QUOTED]) + more
