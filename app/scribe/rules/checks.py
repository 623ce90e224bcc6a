"""Verifying rules that rest on how some tool behaves today."""

from datetime import date
from typing import Any

from sqlalchemy import Date, and_, cast, func, or_
from sqlmodel import Session, col, select

from scribe.core.call import Call
from scribe.core.tables import now
from scribe.records import reading, writing
from scribe.records.filters import Condition
from scribe.records.kinds import Kind
from scribe.rules.models import RuleCheck, RuleDetail
from scribe.rules.schemas import CheckCreate, Rule

_USUAL_INTERVAL_DAYS = 90
_CHECKS_SHOWN = 10


def today() -> date:
    return now().date()


def in_force() -> Condition:
    return or_(col(RuleDetail.lapses_on).is_(None), col(RuleDetail.lapses_on) > today())


def is_due() -> Condition:
    """Its interval has run out, or it has lapsed since it was last checked."""
    settled = select(func.max(RuleCheck.created_at)).where(
        RuleCheck.rule_id == RuleDetail.id, RuleCheck.outcome != "unclear"
    )
    last = func.coalesce(cast(func.timezone("UTC", settled.scalar_subquery()), Date), date.min)
    interval = func.coalesce(RuleDetail.verify_every_days, _USUAL_INTERVAL_DAYS)
    verifiable = or_(col(RuleDetail.verify_with) != "", col(RuleDetail.lapses_when) != "")
    return or_(and_(in_force(), verifiable, last + interval <= today()), and_(~in_force(), last < RuleDetail.lapses_on))


def record_check(call: Call, kind: Kind[RuleDetail, Rule], args: CheckCreate) -> Rule:
    entry = reading.fetch(call, kind, args.id, "editor")
    has_lapsed = entry.detail.lapses_on is not None and entry.detail.lapses_on <= today()
    change: dict[str, Any] = {}
    if args.outcome == "lapsed" and not has_lapsed:
        change = {"lapses_on": today()}
    elif args.outcome == "holds" and has_lapsed:
        change = {"lapses_on": None}
    writing.change(call, kind, entry, change)
    call.db.add(RuleCheck(rule_id=args.id, outcome=args.outcome, note=args.note))
    return reading.present(call, kind, entry)


def latest(db: Session, rule_id: int) -> list[RuleCheck]:
    made = select(RuleCheck).where(RuleCheck.rule_id == rule_id)
    return list(db.exec(made.order_by(col(RuleCheck.id).desc()).limit(_CHECKS_SHOWN)))
