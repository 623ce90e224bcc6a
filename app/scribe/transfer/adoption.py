"""What a project has taken up: platforms, a design system, and answers to ideas. None is a field of its record."""

from collections.abc import Callable, Iterator

from pydantic import AwareDatetime
from sqlmodel import col, select

from scribe.canon import platforms
from scribe.canon.models import Answer, IdeaDetail
from scribe.canon.schemas import PlatformNames, Verdict
from scribe.core.call import Call
from scribe.core.schemas import Id, Input, Paragraph
from scribe.design_systems.models import DesignSystemDetail, ProjectDesign
from scribe.records.access import visible_ids
from scribe.records.reading import if_visible


class GivenAnswer(Input):
    idea_id: Id
    verdict: Verdict
    reason: Paragraph
    task_id: Id | None
    is_current: bool
    answered_at: AwareDatetime


class Adoption(Input):
    platforms: PlatformNames = []
    design_system_id: Id | None = None
    answers: list[GivenAnswer] = []


def adoption_of(call: Call, project_id: int) -> Adoption | None:
    design = call.db.get(ProjectDesign, project_id)
    given = select(Answer, IdeaDetail.revision).join(IdeaDetail, col(IdeaDetail.id) == Answer.idea_id)
    given = given.where(Answer.project_id == project_id, col(Answer.idea_id).in_(visible_ids(call.user.id)))
    adoption = Adoption(
        platforms=list(call.db.scalars(platforms.names_of(project_id))),
        design_system_id=if_visible(call, design.design_system_id if design else None),
        answers=[
            GivenAnswer(
                task_id=if_visible(call, answer.task_id),
                is_current=answer.revision == revision,
                **answer.model_dump(include={"idea_id", "verdict", "reason", "answered_at"}),
            )
            for answer, revision in call.db.exec(given.order_by(col(Answer.idea_id)))
        ],
    )
    return adoption if adoption.model_dump(exclude_defaults=True) else None


def adopt(call: Call, project_id: int, adoption: Adoption, new_id: Callable[[int], int | None]) -> Iterator[str]:
    """Fills in what the project lacks, and yields a remark for each platform that this instance does not know."""
    catalogue = {platform.name.lower() for platform in platforms.PLATFORMS.listing(call.db).items}
    yield from (f"{name} is not a platform here." for name in adoption.platforms if name.lower() not in catalogue)
    if not call.db.scalars(platforms.names_of(project_id)).first():
        platforms.put_on(call.db, project_id, [name for name in adoption.platforms if name.lower() in catalogue])
    design = call.db.get(DesignSystemDetail, new_id(adoption.design_system_id or 0) or 0)
    if design and not call.db.get(ProjectDesign, project_id):
        call.db.add(ProjectDesign(project_id=project_id, design_system_id=design.id))
    for given in adoption.answers:
        idea = call.db.get(IdeaDetail, new_id(given.idea_id) or 0)
        if idea and not call.db.get(Answer, (idea.id, project_id)):
            answer = Answer(
                idea_id=idea.id,
                project_id=project_id,
                task_id=new_id(given.task_id or 0),
                revision=idea.revision if given.is_current else idea.revision - 1,
                answerer_id=call.user.id,
                **given.model_dump(include={"verdict", "reason", "answered_at"}),
            )
            call.db.add(answer)
