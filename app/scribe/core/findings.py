"""One line of `scribe doctor`, which the server and the command both produce."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    subject: str
    verdict: Literal["ok", "warning", "problem", "skipped"]
    text: str
    remedy: str = ""
