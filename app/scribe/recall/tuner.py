"""Showing and changing the tuning. Every change keeps its reason."""

from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import select
from sqlmodel import col

from scribe.core.call import Call, Channel
from scribe.core.database import lock, paginate
from scribe.core.errors import Invalid
from scribe.core.schemas import Input, Line, Output, Page, Paged, Reply, Timestamp
from scribe.options import service as options
from scribe.recall import holds
from scribe.recall.finders import FINDERS
from scribe.recall.models import TuningChange
from scribe.recall.tuning import DEFAULTS, RecallOptions, TunedSurface

Threshold = Annotated[float, Field(ge=0, le=2)]

_LARGEST_START = 2000
_ARMS = {finder.arm: finder.description for finder in FINDERS} | {holds.ARM: holds.DESCRIPTION}


class Tune(Input):
    """Null brings a default back."""

    subject: Line
    """A surface or an arm."""
    reason: Line
    enabled: bool | None = None
    characters: Annotated[int, Field(ge=200, le=9000)] | None = None
    rule_threshold: Threshold | None = None
    record_threshold: Threshold | None = None
    repeat_after_minutes: Annotated[int, Field(ge=0, le=10_000)] | None = None


class TunedSettings(Output):
    """A setting that the surface does not have is null."""

    surface: TunedSurface
    enabled: bool
    characters: int
    rule_threshold: float | None = None
    record_threshold: float | None = None
    repeat_after_minutes: int | None = None


class ArmSwitch(Output):
    arm: str
    description: str
    enabled: bool


class Tuning(Reply):
    surfaces: list[TunedSettings]
    arms: list[ArmSwitch]


class ListedChange(Output):
    id: int
    subject: str
    before: dict[str, Any]
    after: dict[str, Any]
    reason: str
    channel: Channel
    created_at: Timestamp


def current(chosen: RecallOptions) -> Tuning:
    return Tuning(
        surfaces=[TunedSettings(surface=surface, **_settings(chosen, surface)) for surface in DEFAULTS],
        arms=[ArmSwitch(arm=arm, description=about, **_settings(chosen, arm)) for arm, about in _ARMS.items()],
    )


def tune(call: Call, args: Tune) -> Tuning:
    lock(call.db, f"tuning {call.user.id}")
    chosen, subject = options.read(call.db, RecallOptions, call.user.id), args.subject
    if subject not in DEFAULTS and subject not in _ARMS:
        raise Invalid(f"subject: is none of {', '.join([*DEFAULTS, *_ARMS])}.")
    before = _settings(chosen, subject)
    values = args.model_dump(include=args.model_fields_set - {"subject", "reason"})
    if unknown := sorted(values.keys() - before.keys()):
        raise Invalid(f"{unknown[0]}: is no setting of {subject}, which has {', '.join(before)}.")
    if subject == "start" and (args.characters or 0) > _LARGEST_START:
        raise Invalid(f"characters: is at most {_LARGEST_START} at the start, where the primer needs the rest.")
    if subject in DEFAULTS:
        merged = chosen.tuned.get(subject, {}) | values
        chosen.tuned[subject] = {name: value for name, value in merged.items() if value is not None}
    elif values:
        chosen.arms_off = sorted(set(chosen.arms_off) - {subject} | ({subject} if args.enabled is False else set()))
    after = {name: value for name, value in _settings(chosen, subject).items() if value != before[name]}
    if after:
        options.change(call.db, RecallOptions(tuned=chosen.tuned, arms_off=chosen.arms_off), call.user.id)
        was = {name: before[name] for name in after}
        about: dict[str, Any] = {"subject": subject, "reason": args.reason, "channel": call.channel}
        call.db.add(TuningChange(user_id=call.user.id, before=was, after=after, **about))
    return current(chosen)


def list_changes(call: Call, page: Paged) -> Page[ListedChange]:
    rows = select(*TuningChange.columns()).where(col(TuningChange.user_id) == call.user.id)
    return paginate(call.db, rows.order_by(col(TuningChange.id).desc()), page, ListedChange)


def _settings(chosen: RecallOptions, subject: str) -> dict[str, Any]:
    if subject in DEFAULTS:
        return chosen.on(subject).model_dump(include={"enabled", "characters", *DEFAULTS[subject].model_fields_set})
    return {"enabled": subject not in chosen.arms_off}
