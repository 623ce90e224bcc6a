"""A user's settings for recall. They are one section, since every event reads them."""

from typing import Annotated, Any, Literal

from pydantic import Field

from scribe.core.schemas import Input, Output
from scribe.options.schemas import Options
from scribe.rules.moments import MomentName
from scribe.rules.schemas import Lines

TunedSurface = Literal["prompt", "command", "write", "failure", "moment", "start"]
Surface = Literal[TunedSurface, "read"]
"""The read of a file follows the settings of writes."""
Shape = Annotated[str, Field(max_length=600)]


class SurfaceTuning(Output):
    enabled: bool = True
    characters: int = 1200
    """The most that one menu may take."""
    rule_threshold: float = 0
    """The score that a rule or lesson needs, unless a cue matches."""
    record_threshold: float = 0
    """How far above chance any other record has to score."""
    repeat_after_minutes: int = 0
    """How long a rule of a moment counts as just seen."""


DEFAULTS: dict[TunedSurface, SurfaceTuning] = {
    "prompt": SurfaceTuning(rule_threshold=0.42, record_threshold=0.17),
    "command": SurfaceTuning(rule_threshold=0.52, record_threshold=0.38),
    "write": SurfaceTuning(rule_threshold=0.52, record_threshold=0.38),
    "failure": SurfaceTuning(rule_threshold=0.52, record_threshold=0.25),
    "moment": SurfaceTuning(repeat_after_minutes=30),
    "start": SurfaceTuning(characters=1000),
}
"""Beside its switch and budget, a surface has the settings that are named here."""


class Triggers(Input):
    commands: Lines = []
    tools: Lines = []


class ReplyShapes(Input):
    report: Shape = "the outcome first; then what changed, how it was checked, and what is left or unsure."
    plan: Shape = (
        "the goal; the approach and what was ruled out; numbered steps; how it will be verified; open choices."
    )
    question: Shape = "one at a time, with what depends on it, the options, and a recommendation."


class RecallOptions(Options):
    section = "recall"

    tuned: dict[TunedSurface, dict[str, Any]] = {}
    """The budgets and thresholds that differ from the defaults, by surface."""
    arms_off: list[str] = []
    """The ways of finding records that are switched off."""
    triggers: dict[MomentName, Triggers] = {}
    """The user's own, beside those that each moment comes with."""
    shapes: ReplyShapes = ReplyShapes()
    """How Claude is asked to lay out its replies."""

    def on(self, surface: Surface) -> SurfaceTuning:
        name = "write" if surface == "read" else surface
        return DEFAULTS[name].model_copy(update=self.tuned.get(name))
