"""A user's settings for recall. They are one section, since every event reads them."""

from typing import Annotated, Any, Literal

from pydantic import Field

from scribe.core.schemas import Output
from scribe.options.schemas import Options

TunedSurface = Literal["prompt", "command", "write", "failure", "moment"]
Surface = Literal[TunedSurface, "read"]
"""The read of a file follows the settings of writes."""

Threshold = Annotated[float, Field(ge=0, le=2)]
Budget = Annotated[int, Field(ge=200, le=9000)]


class SurfaceTuning(Output):
    enabled: bool = True
    characters: int = 1200
    """The most that one menu may take."""
    rule_threshold: float = 0
    """The score that a rule or lesson needs, unless a cue matches."""
    record_threshold: float = 0
    """How far above chance any other record has to score."""


DEFAULTS: dict[TunedSurface, SurfaceTuning] = {
    "prompt": SurfaceTuning(rule_threshold=0.49, record_threshold=0.17),
    "command": SurfaceTuning(rule_threshold=0.62, record_threshold=0.38),
    "write": SurfaceTuning(rule_threshold=0.62, record_threshold=0.38),
    "failure": SurfaceTuning(rule_threshold=0.62, record_threshold=0.25),
    "moment": SurfaceTuning(),
}


class RecallOptions(Options):
    section = "recall"

    tuned: dict[TunedSurface, dict[str, Any]] = {}
    """What differs from `DEFAULTS`."""
    arms_off: list[str] = []

    def on(self, surface: Surface) -> SurfaceTuning:
        name = "write" if surface == "read" else surface
        return DEFAULTS[name].model_copy(update=self.tuned.get(name))
