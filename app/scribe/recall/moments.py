"""Which moments an event reaches, and the user's own commands and tools for them."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache

from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.schemas import Output, Page
from scribe.options import service as options
from scribe.recall.tuning import RecallOptions, Triggers
from scribe.rules.cues import CueIndex
from scribe.rules.moments import MOMENTS, MomentName
from scribe.rules.shell import Command

Reached = dict[MomentName, str]
"""Each moment, with what reached it."""

_NAMES = list(MOMENTS)
_PROMPT_CHARACTERS_READ = 2000


class TriggerChange(Triggers):
    moment: MomentName


class ListedMoment(Output):
    name: MomentName
    title: str
    commands: list[str]
    tools: list[str]
    also: str
    lead_ins: list[MomentName]
    own_commands: list[str]
    own_tools: list[str]


def at_prompt(text: str) -> Reached:
    words = text[:_PROMPT_CHARACTERS_READ].lower()
    asked = [name for name, moment in MOMENTS.items() if moment.asked_for and moment.asked_for.search(words)]
    return dict.fromkeys(asked, "the prompt asks for it")


def at_commands(commands: Iterable[Command], chosen: RecallOptions) -> Reached:
    index = _command_index(tuple((name, tuple(own.commands)) for name, own in chosen.triggers.items()))
    return {_NAMES[position]: why for command in commands for position, why in index.at_command(command)}


def at_tool(tool: str, chosen: RecallOptions) -> Reached:
    used = [name for name in MOMENTS if any(fnmatchcase(tool, pattern) for pattern in _tools(name, chosen))]
    return dict.fromkeys(used, "a tool of that moment was used")


def tools_to_report(chosen: RecallOptions) -> list[str]:
    return sorted({pattern.partition(":")[0] for name in MOMENTS for pattern in _tools(name, chosen)})


def with_lead_ins(reached: Reached) -> Reached:
    """Those reached, then those that come next."""
    ahead = {
        name: f"{MOMENTS[before].title.lower()} leads to it"
        for name, moment in MOMENTS.items()
        for before in moment.lead_ins
        if before in reached and name not in reached
    }
    return reached | ahead


def list_moments(chosen: RecallOptions) -> Page[ListedMoment]:
    items = []
    for name, moment in MOMENTS.items():
        own = chosen.triggers.get(name, Triggers())
        items.append(ListedMoment(name=name, **vars(moment), own_commands=own.commands, own_tools=own.tools))
    return Page[ListedMoment](items=items, total=len(items))


def change_triggers(call: Call, args: TriggerChange) -> Page[ListedMoment]:
    lock(call.db, f"tuning {call.user.id}")
    triggers = options.read(call.db, RecallOptions, call.user.id).triggers
    named = args.model_dump(include=args.model_fields_set - {"moment"})
    triggers[args.moment] = triggers.get(args.moment, Triggers()).model_copy(update=named)
    return list_moments(options.change(call.db, RecallOptions(triggers=triggers), call.user.id))


def _tools(name: MomentName, chosen: RecallOptions) -> list[str]:
    return [*MOMENTS[name].tools, *(chosen.triggers[name].tools if name in chosen.triggers else ())]


@lru_cache(maxsize=256)
def _command_index(own: tuple[tuple[MomentName, tuple[str, ...]], ...]) -> CueIndex:
    index = CueIndex()
    for name, commands in (*((name, moment.commands) for name, moment in MOMENTS.items()), *own):
        index.add(_NAMES.index(name), commands)
    return index
