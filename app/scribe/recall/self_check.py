"""Warning the author of a rule that misses its own examples, or fires on its counter-examples."""

from scribe.core.call import Call
from scribe.index.chunks import StoredChunk
from scribe.options import service as options
from scribe.recall.tuning import RecallOptions
from scribe.recall.wording import shorten
from scribe.rules.cues import CueIndex
from scribe.rules.matching import embedded_chunks
from scribe.rules.meaning import MeaningIndex, Profile
from scribe.rules.schemas import Lesson, Rule
from scribe.rules.service import COUNTER_EXAMPLE
from scribe.rules.shell import simple_commands

_MOST_EMBEDDED = 120
_MOST_QUOTED = 3


def warnings(call: Call, rule: Rule | Lesson) -> list[str]:
    """Each text is tried as a prompt and as a command."""
    if not (rule.examples or rule.counter_examples):
        return []
    chunks = embedded_chunks(call.db, [rule.id], _MOST_EMBEDDED).get(rule.id, [])
    meaning, cues = MeaningIndex({rule.id: Profile.of(chunks)} if chunks else {}), CueIndex()
    cues.add(rule.id, rule.commands)
    threshold = options.read(call.db, RecallOptions, call.user.id).on("prompt").rule_threshold

    def fires(chunk: StoredChunk) -> bool:
        assert chunk.vector is not None
        is_cued = any(any(cues.at_command(command)) for command in simple_commands(chunk.text))
        return is_cued or meaning.scores(chunk.text, chunk.vector)[rule.id] >= threshold

    missed = [chunk.text for chunk in chunks if chunk.text.strip() in rule.examples and not fires(chunk)]
    wrong = [chunk.text for chunk in chunks if chunk.part == COUNTER_EXAMPLE and fires(chunk)]
    found = []
    if missed:
        found.append(f"It misses its own examples: {_quoted(missed)}. Make them more particular to it.")
    if wrong:
        found.append(f"It fires on its counter-examples: {_quoted(wrong)}. Narrow its commands or its examples.")
    return found


def _quoted(texts: list[str]) -> str:
    more = f" and {len(texts) - _MOST_QUOTED} more" if len(texts) > _MOST_QUOTED else ""
    return ", ".join(f'"{shorten(text, 80)}"' for text in texts[:_MOST_QUOTED]) + more
