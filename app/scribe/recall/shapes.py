"""Reply shapes: how the user likes a report, a plan and a question laid out."""

from collections.abc import Iterable

from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.schemas import Reply
from scribe.options import service as options
from scribe.recall.offers import Block
from scribe.recall.situation import Situation
from scribe.recall.tuning import RecallOptions, ReplyShapes
from scribe.rules.moments import MOMENTS

# A question or a report can come with no tool call ahead of it, so those two also come with a project's primer.
_SHAPES = {
    "plan": ("a plan for review", {"planning"}),
    "question": ("a question", {"start", "planning", "asking"}),
    "report": ("a report on finished work", {"start", "finishing_task", "reporting"}),
}


class SavedShapes(Reply):
    report: str
    plan: str
    question: str


def shapes_due(call: Call, situation: Situation) -> Iterable[Block]:
    for name, (reply, moments) in _SHAPES.items():
        text = getattr(situation.options.shapes, name).strip()
        for moment in situation.moments:
            if text and moment in moments and (moment != "start" or situation.is_priming):
                yield Block(
                    f"shape {name}", "shape", MOMENTS[moment].title, f"The user's layout for {reply}: {text}", True
                )


def change_shapes(call: Call, args: ReplyShapes) -> SavedShapes:
    lock(call.db, f"tuning {call.user.id}")
    shapes = options.read(call.db, RecallOptions, call.user.id).shapes.model_copy(update=args.given())
    return SavedShapes.model_validate(options.change(call.db, RecallOptions(shapes=shapes), call.user.id).shapes)
