from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.projects import systems
from scribe.projects.schemas import System, SystemCreate, SystemSummary, SystemUpdate
from scribe.projects.systems import SYSTEM
from scribe.records import areas, reading, trash, writing
from scribe.records.schemas import AreaCreate, AreaUpdate, RecordList, RecordRead, SharedArea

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
def list_areas(call: Call) -> Page[SharedArea]:
    """The areas that systems point at, by name. Lists and search filter by `area` across projects."""
    items = list(map(SharedArea.model_validate, areas.all_areas(call.db)))
    return Page[SharedArea](items=items, total=len(items))


@router("POST /api/areas", "admin", status=201)
def create_area(call: Call, args: AreaCreate) -> SharedArea:
    """Add a shared area."""
    return SharedArea.model_validate(areas.create_area(call.db, args))


@router("PATCH /api/areas/{id}", "admin")
def update_area(call: Call, args: AreaUpdate) -> SharedArea:
    """Rename or describe a shared area."""
    return SharedArea.model_validate(areas.update_area(call.db, args))


@router("DELETE /api/areas/{id}", "admin")
def delete_area(call: Call, args: ById) -> Done:
    """Remove a shared area. Its systems stay, without one."""
    call.db.delete(areas.area_with_id(call.db, args.id))
    return Done()
