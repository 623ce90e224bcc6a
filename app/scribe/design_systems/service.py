from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Any

from sqlalchemy import Label, func
from sqlmodel import Session, col, select

from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.errors import Invalid
from scribe.design_systems import css
from scribe.design_systems.lineage import DESIGN_SYSTEM as NAME
from scribe.design_systems.lineage import ancestry, layers_of, own_tokens, used_by
from scribe.design_systems.models import DesignSystemDetail, ProjectDesign
from scribe.design_systems.resolution import Layers, declarations, resolve
from scribe.design_systems.schemas import MOST_TOKENS, DesignSystem, DesignSystemCreate, DesignSystemUpdate, Token
from scribe.index.chunks import Passage
from scribe.records import reading, writing
from scribe.records.access import if_in_sight, visible
from scribe.records.kinds import Entry, Kind
from scribe.records.models import Record

_MOST_NAMED = 5
_SEARCHED_TOKENS = 100


class DesignSystemKind(Kind[DesignSystemDetail, DesignSystem]):
    name, detail, schema = NAME, DesignSystemDetail, DesignSystem

    def passages(self, db: Session, entry: Entry[DesignSystemDetail]) -> list[Passage]:
        tokens = "\n".join(f"{token.name} {token.purpose}" for token in own_tokens(entry.detail)[:_SEARCHED_TOKENS])
        return super().passages(db, entry) + [Passage(tokens, entry.record.title, "tokens")] * bool(tokens)

    def assign(self, call: Call, entry: Entry[DesignSystemDetail], values: dict[str, Any]) -> None:
        if values.get("parent_id"):
            reading.require(call, values["parent_id"], kind=NAME)
        tokens, changed = _by_variable(entry.detail.tokens), _by_variable(values.get("set_tokens", []))
        for name in values.get("remove_tokens", []):
            if not tokens.pop(css.variable(name), None):
                raise Invalid(f"remove_tokens: {name} is not one of this system's own tokens.")
        if len(tokens := tokens | changed) > MOST_TOKENS:
            raise Invalid(f"tokens: would be more than {MOST_TOKENS:,}. Put some in a parent system.")
        entry.detail.tokens = [{field: value for field, value in token.items() if value} for token in tokens.values()]

    def check(self, call: Call, entry: Entry[DesignSystemDetail]) -> None:
        lock(call.db, "design systems")  # or two writers could each close half of a cycle
        call.db.flush()
        if entry.record.id in (above := list(ancestry(call.db, entry.detail.parent_id))):
            path = " → ".join(f"#{each}" for each in [entry.record.id, *above[: above.index(entry.record.id) + 1]])
            raise Invalid(f"parent_id: {entry.record.title} would extend itself: {path}. Choose another parent.")
        waiting = [(entry.record, layers_of(call.db, entry.record.id))]
        while waiting:
            record, layers = waiting.pop()
            _require_whole(layers, "" if record is entry.record else f"in {record.title} (#{record.id}), ")
            heirs = select(Record, DesignSystemDetail).join(DesignSystemDetail, col(DesignSystemDetail.id) == Record.id)
            for heir, detail in call.db.exec(
                heirs.where(DesignSystemDetail.parent_id == record.id, visible(call.user.id))
            ):
                waiting.append((heir, [*layers, (heir.id, own_tokens(detail))]))

    def related(self, call: Call, entry: Entry[DesignSystemDetail]) -> dict[str, Any]:
        return {"tokens": own_tokens(entry.detail)}

    def marks(self, user_id: int) -> Iterable[Label[Any]]:
        yield if_in_sight(user_id, DesignSystemDetail.parent_id).label("parent_id")
        yield if_in_sight(user_id, DesignSystemDetail.parent_id, "title").label("parent")
        yield col(DesignSystemDetail.parent_id).is_not(None).label("has_parent")
        yield func.jsonb_array_length(DesignSystemDetail.tokens).label("token_count")

    def tells_apart(self, call: Call, new: Entry[DesignSystemDetail], old: Entry[DesignSystemDetail]) -> bool:
        return new.detail.parent_id != old.detail.parent_id

    def label(self, entry: Entry[DesignSystemDetail]) -> str:
        return "design system"


DESIGN_SYSTEM = DesignSystemKind()


def create(call: Call, args: DesignSystemCreate) -> DesignSystem:
    """The first one that is made in a project becomes the one that it uses."""
    system = writing.create(call, DESIGN_SYSTEM, args)
    _require_reasons(call, system.id, args.tokens)
    if system.project_id and not used_by(call.db, system.project_id):
        call.db.merge(ProjectDesign(project_id=system.project_id, design_system_id=system.id))
    return system


def update(call: Call, args: DesignSystemUpdate) -> DesignSystem:
    system = writing.update(call, DESIGN_SYSTEM, args)
    _require_reasons(call, system.id, args.set_tokens)
    return system


def _by_variable(tokens: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    variables = [css.variable(token["name"]) for token in tokens]
    if repeated := [variable for variable, count in Counter(variables).items() if count > 1]:
        raise Invalid(f"tokens: more than one would be {repeated[0]} in CSS. Rename one of them.")
    return dict(zip(variables, tokens, strict=True))


def _require_whole(layers: Layers, where: str) -> None:
    if problems := list(islice(resolve(layers).describe_problems(), _MOST_NAMED)):
        raise Invalid(f"tokens: {where}{'; '.join(problems)}. Nothing was changed.")


def _require_reasons(call: Call, system_id: int, tokens: list[Token]) -> None:
    inherited = declarations(layers_of(call.db, system_id)[:-1])
    if bare := [token.name for token in tokens if css.variable(token.name) in inherited and not token.reason.strip()]:
        raise Invalid(f"reason: is needed to override {', '.join(bare[:_MOST_NAMED])}. Say why this system departs.")
