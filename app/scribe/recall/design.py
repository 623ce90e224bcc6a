"""A project's design system in a session: its name, its values at UI work, and stray values in a write."""

import hashlib
import re
from collections.abc import Iterator

from scribe.core.call import Call
from scribe.design_systems.checking import checker_for
from scribe.design_systems.lineage import Design, design_of, used_by
from scribe.design_systems.literals import UI_SUFFIXES
from scribe.design_systems.schemas import Stray
from scribe.design_systems.views import in_brief
from scribe.recall.briefing import Line, Section
from scribe.recall.offers import Block
from scribe.recall.situation import Situation
from scribe.recall.wording import shorten
from scribe.records.search import summarise
from scribe.rules.cues import Write

VALUES, CHECK = "design_values", "design_check"

_ROOM_FOR_VALUES = 1800
_MOST_FINDINGS = 6
_PROMPT_CHARACTERS = 4000
_ABOUT_UI = re.compile(
    r"\b(?:ui|ux|gui|s?css|tailwind|stylesheet|restyle|styling|front-?end|colou?r|font|typography|button|modal|dialog"
    r"|navbar|sidebar|tooltip|dropdown|toast|banner|icon|padding|spacing|animation|responsive|hover|mockup"
    r"|(?:dark|light) (?:mode|theme)|design (?:system|token)|(?:react|vue|svelte) component|rounded corner"
    r"|(?:landing|settings|login|home|profile|pricing|checkout) (?:page|screen|form)|[jt]sx)s?\b",
    re.IGNORECASE,
)


def primer_section(call: Call, project_id: int) -> Section:
    if not (system_id := used_by(call.db, project_id)):
        return Section()
    system = summarise(call, [system_id]).get(system_id)
    name = (
        f"#{system.id} {shorten(system.title, 80)}, whose body is its guidance" if system else "one not shared with you"
    )
    return Section([Line(f"Design system: {name}. get_design_values with id {project_id} has its tokens.", system)])


def values_to_use(call: Call, situation: Situation) -> Iterator[Block]:
    if situation.surface == "prompt":
        is_ui = bool(_ABOUT_UI.search(situation.query.text, endpos=_PROMPT_CHARACTERS))
    else:
        is_ui = any(map(_is_ui_file, [situation.read_path, *(write.path for write in situation.writes)]))
    if is_ui and (design := _design(call, situation)) and design.resolution.tokens:
        lines, left_out = in_brief(design.resolution, _ROOM_FOR_VALUES)
        more = f"\n  {left_out} more: get_design_values with id {situation.project_id}." if left_out else ""
        text = f"This project's design system has these CSS custom properties:\n{lines}{more}"
        yield Block(f"design {design.lineage[0]}", VALUES, "the work is about UI", text, has_own_budget=True)


def stray_values(call: Call, situation: Situation) -> Iterator[Block]:
    writes = [write for write in situation.writes if _is_ui_file(write.path)]
    if writes and (design := _design(call, situation)):
        for text in filter(None, (_report(design, write) for write in writes)):
            key = f"design check {hashlib.sha256(text.encode()).hexdigest()[:16]}"
            yield Block(key, CHECK, "the write has values that are not tokens", text)


def _design(call: Call, situation: Situation) -> Design | None:
    system_id = situation.project_id and used_by(call.db, situation.project_id)
    return design_of(call.db, system_id) if system_id else None


def _is_ui_file(path: str) -> bool:
    return path.rpartition(".")[2].lower() in UI_SUFFIXES


def _report(design: Design, write: Write) -> str:
    found = checker_for(design.resolution).check(write.content, _MOST_FINDINGS)
    if not found.total:
        return ""
    more = [f"  {found.total - len(found.items)} more: check_design lists them."] * (found.total > len(found.items))
    heading = f"For information, the text written to {shorten(write.path, 100)} departs from the design system:"
    return "\n".join([heading, *map(_describe, found.items), *more])


def _describe(finding: Stray) -> str:
    fault = "is not a token" if finding.kind == "unknown_token" else "is a literal"
    value = f" ({finding.nearest_value})" if finding.nearest_value else ""
    nearest = f"; nearest is {finding.nearest}{value}" if finding.nearest else ""
    return f"  {shorten(f'line {finding.line}: {finding.found} {fault}{nearest}', 130)}"
