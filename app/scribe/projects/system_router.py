from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.projects import systems
from scribe.projects.schemas import System, SystemCreate, SystemSummary, SystemUpdate
from scribe.projects.systems import SYSTEM
from scribe.records import reading, trash, writing
from scribe.records.catalogues import AREAS
from scribe.records.schemas import CatalogueEntry, EntryCreate, EntryUpdate, RecordList, RecordRead

router = Router("systems")


@router("GET /api/systems", "read", tool=True)
def list_systems(call: Call, args: RecordList) -> Page[SystemSummary]:
    """List the parts of a project, or with `area` the like parts of all projects."""
    return systems.list_systems(call, args)


@router("POST /api/systems", "write", tool=True, status=201)
def create_system(call: Call, args: SystemCreate) -> System:
    """Name a part of a project, such as billing. The body is its charter: what belongs in it."""
    return writing.create(call, SYSTEM, args)


@router("GET /api/systems/{id}", "read")
def get_system(call: Call, args: RecordRead) -> System:
    """Open a system."""
    return reading.read(call, SYSTEM, args)


@router("PATCH /api/systems/{id}", "write", tool=True)
def update_system(call: Call, args: SystemUpdate) -> System:
    """Change the named fields of a system."""
    return writing.update(call, SYSTEM, args)


@router("DELETE /api/systems/{id}", "write")
def delete_system(call: Call, args: ById) -> Done:
    """Move a system to the trash. What is filed under it stays."""
    return trash.discard(call, args.id, SYSTEM.name)


@router("GET /api/areas", "read")
def list_areas(call: Call) -> Page[CatalogueEntry]:
    """The areas that systems point at, by name. Lists and search filter by `area` across projects."""
    return AREAS.listing(call.db)


@router("POST /api/areas", "admin", status=201)
def create_area(call: Call, args: EntryCreate) -> CatalogueEntry:
    """Add a shared area."""
    return AREAS.create(call.db, args)


@router("PATCH /api/areas/{id}", "admin")
def update_area(call: Call, args: EntryUpdate) -> CatalogueEntry:
    """Rename or describe a shared area."""
    return AREAS.update(call.db, args)


@router("DELETE /api/areas/{id}", "admin")
def delete_area(call: Call, args: ById) -> Done:
    """Remove a shared area. Its systems stay, without one."""
    return AREAS.delete(call.db, args.id)
