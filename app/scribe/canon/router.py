from scribe.canon import answers, platforms, service
from scribe.canon.platforms import PLATFORMS
from scribe.canon.schemas import (
    AnswerGiven,
    FamilyList,
    FamilyRow,
    Idea,
    IdeaCreate,
    IdeaSummary,
    IdeaUpdate,
    PlatformChoice,
    ProjectPlatforms,
    Promotion,
)
from scribe.canon.service import IDEA
from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.records import listing, reading, trash, writing
from scribe.records.access import PROJECT
from scribe.records.schemas import CatalogueEntry, EntryCreate, EntryUpdate, RecordList, RecordRead

router = Router("canon")


@router("GET /api/family", "read", tool=True)
def list_family_ideas(call: Call, args: FamilyList) -> Page[FamilyRow]:
    """Ideas that reach this project (null: any), with answers. open is unanswered or needs_review."""
    return answers.family(call, args)


@router("GET /api/ideas", "read")
def list_ideas(call: Call, args: RecordList) -> Page[IdeaSummary]:
    """List ideas, retired ones included."""
    return listing.list_records(call, IDEA, args, IdeaSummary)


@router("POST /api/ideas", "write", tool=True, status=201)
def create_idea(call: Call, args: IdeaCreate) -> Idea:
    """Record an idea for every project on its platforms. The body says what it is."""
    return service.create_idea(call, args)


@router("POST /api/records/{id}/promote", "write", tool=True, status=201)
def promote_to_idea(call: Call, args: Promotion) -> Idea:
    """Make an idea from a note, lesson or snippet."""
    return service.promote(call, args)


@router("GET /api/ideas/{id}", "read")
def get_idea(call: Call, args: RecordRead) -> Idea:
    """Open an idea, with the answers of the projects that the caller can see."""
    return reading.read(call, IDEA, args)


@router("PATCH /api/ideas/{id}", "write", tool=True)
def update_idea(call: Call, args: IdeaUpdate) -> Idea:
    """Revise or retire an idea."""
    return writing.update(call, IDEA, args)


@router("DELETE /api/ideas/{id}", "write")
def delete_idea(call: Call, args: ById) -> Done:
    """Move an idea to the trash."""
    return trash.discard(call, args.id, IDEA.name)


@router("POST /api/ideas/{id}/answer", "write", tool=True)
def answer_idea(call: Call, args: AnswerGiven) -> Idea:
    """Give this project's answer. A variant needs its reason; owed files a task."""
    return answers.answer(call, args)


@router("GET /api/projects/{id}/platforms", "read")
def get_project_platforms(call: Call, args: ById) -> ProjectPlatforms:
    """The platforms that a project is on."""
    project = reading.require(call, args.id, kind=PROJECT)
    return ProjectPlatforms(platforms=list(call.db.scalars(platforms.names_of(project.id))))


@router("PATCH /api/projects/{id}/platforms", "write", tool=True)
def set_project_platforms(call: Call, args: PlatformChoice) -> ProjectPlatforms:
    """Replace the platforms that project `id` is on."""
    platforms.put_on(call.db, reading.require(call, args.id, "editor", kind=PROJECT, lock=True).id, args.platforms)
    return get_project_platforms(call, args)


@router("GET /api/platforms", "read", tool=True)
def list_platforms(call: Call) -> Page[CatalogueEntry]:
    """The catalogue of platforms."""
    return PLATFORMS.listing(call.db)


@router("POST /api/platforms", "admin", status=201)
def create_platform(call: Call, args: EntryCreate) -> CatalogueEntry:
    """Add a platform to the catalogue."""
    return PLATFORMS.create(call.db, args)


@router("PATCH /api/platforms/{id}", "admin")
def update_platform(call: Call, args: EntryUpdate) -> CatalogueEntry:
    """Rename or describe a platform."""
    return PLATFORMS.update(call.db, args)


@router("DELETE /api/platforms/{id}", "admin")
def delete_platform(call: Call, args: ById) -> Done:
    """Remove a platform. Its projects, ideas and answers stay."""
    return PLATFORMS.delete(call.db, args.id)
