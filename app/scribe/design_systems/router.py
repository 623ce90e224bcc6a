import json

from starlette.responses import Response

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.design_systems import bequests, checking, dtcg, importing, service, views
from scribe.design_systems.lineage import open_design, used_by
from scribe.design_systems.models import ProjectDesign
from scribe.design_systems.schemas import (
    CodeCheck,
    DesignChoice,
    DesignSystem,
    DesignSystemCreate,
    DesignSystemSummary,
    DesignSystemUpdate,
    FailingSnippet,
    ImportedTokens,
    ProjectDesignSystem,
    Stray,
    TokenImport,
    ValueList,
    Values,
)
from scribe.design_systems.service import DESIGN_SYSTEM
from scribe.records import listing, reading, trash
from scribe.records.access import PROJECT
from scribe.records.events import AccessEnded, RecordTrashed
from scribe.records.schemas import RecordList, RecordRead, Reference
from scribe.records.search import summarise

router = Router("design_systems")


@router("GET /api/design-systems", "read")
def list_design_systems(call: Call, args: RecordList) -> Page[DesignSystemSummary]:
    """List design systems."""
    return listing.list_records(call, DESIGN_SYSTEM, args, DesignSystemSummary)


@router("POST /api/design-systems", "write", tool=True, status=201)
def create_design_system(call: Call, args: DesignSystemCreate) -> DesignSystem:
    """Record guidance (the body) and tokens, perhaps extending a parent."""
    return service.create(call, args)


@router("GET /api/design-systems/{id}", "read")
def get_design_system(call: Call, args: RecordRead) -> DesignSystem:
    """Open a design system, with its own tokens as they were written."""
    return reading.read(call, DESIGN_SYSTEM, args)


@router("PATCH /api/design-systems/{id}", "write", tool=True)
def update_design_system(call: Call, args: DesignSystemUpdate) -> DesignSystem:
    """Change the named fields or tokens."""
    return service.update(call, args)


@router("DELETE /api/design-systems/{id}", "write")
def delete_design_system(call: Call, args: ById) -> Done:
    """Move a design system to the trash."""
    return trash.discard(call, args.id, DESIGN_SYSTEM.name)


@router("GET /api/design-systems/{id}/values", "read", tool=True)
def get_design_values(call: Call, args: ValueList) -> Values:
    """The resolved tokens of a design system or project."""
    return views.list_values(call, args)


@router("GET /api/design-systems/{id}/stylesheet.css", "read")
def get_stylesheet(call: Call, args: ById) -> Response:
    """The tokens of a design system or project as CSS custom properties, with their modes."""
    return Response(views.stylesheet(open_design(call, args.id).resolution), media_type="text/css")


@router("GET /api/design-systems/{id}/tokens.json", "read")
def export_design_tokens(call: Call, args: ById) -> Response:
    """The tokens of a design system or project in the DTCG format, inherited ones included."""
    document = dtcg.export(open_design(call, args.id).resolution)
    return Response(json.dumps(document, indent=1, ensure_ascii=False), media_type="application/json")


@router("POST /api/design-systems/{id}/import", "write", tool=True)
def import_design_tokens(call: Call, args: TokenImport) -> ImportedTokens:
    """Add the tokens of DTCG files or stylesheets."""
    return importing.import_tokens(call, args)


@router("POST /api/design-systems/{id}/check", "read", tool=True)
def check_design(call: Call, args: CodeCheck) -> Page[Stray]:
    """Find values in CSS, JSX or HTML that should be tokens of this design system or project."""
    return checking.check(call, args)


@router("GET /api/design-systems/{id}/failing-snippets", "read")
def list_failing_snippets(call: Call, args: ById) -> Page[FailingSnippet]:
    """The snippets that fail the check, in the projects that use the system."""
    return checking.failing_snippets(call, args.id)


@router("GET /api/projects/{id}/design-system", "read")
def get_project_design_system(call: Call, args: ById) -> ProjectDesignSystem:
    """The design system that a project uses."""
    system_id = used_by(call.db, reading.require(call, args.id, kind=PROJECT).id)
    seen = summarise(call, [system_id]).get(system_id) if system_id else None
    return ProjectDesignSystem(in_use=bool(system_id), design_system=Reference.model_validate(seen) if seen else None)


@router("PATCH /api/projects/{id}/design-system", "write", tool=True)
def use_design_system(call: Call, args: DesignChoice) -> ProjectDesignSystem:
    """Choose the design system of project `id`."""
    reading.require(call, args.id, "editor", kind=PROJECT, lock=True)
    if args.design_system_id:
        system = reading.require(call, args.design_system_id, kind=DESIGN_SYSTEM.name)
        call.db.merge(ProjectDesign(project_id=args.id, design_system_id=system.id))
    elif used := call.db.get(ProjectDesign, args.id):
        call.db.delete(used)
    call.db.flush()
    return get_project_design_system(call, args)


@router.listen
def provide_for_heirs(call: Call, event: RecordTrashed) -> None:
    if event.record.kind in (DESIGN_SYSTEM.name, PROJECT):
        bequests.provide_for_heirs(call, event.record)


@router.listen
def cut_off_heirs(call: Call, event: AccessEnded) -> None:
    for user_id in event.user_ids:
        bequests.cut_off(call, user_id)
