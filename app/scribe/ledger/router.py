from collections.abc import Iterable

from sqlmodel import Session

from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page, Paged
from scribe.forges.webhooks import DefaultBranchPushed
from scribe.ledger import coverage, forge_scans, scanning, shapes
from scribe.ledger.forge_scans import bindings_on_forges, require_forge
from scribe.ledger.schemas import (
    Candidate,
    CandidateList,
    Classification,
    Classified,
    Coverage,
    FullShape,
    InProject,
    ProjectCoverage,
    ScanBatch,
    ScanReport,
    ScanStart,
    ShapeList,
    ShapeSummary,
)
from scribe.projects.models import Binding
from scribe.records.access import PROJECT
from scribe.records.events import RecordRestored
from scribe.records.reading import fetch, require
from scribe.snippets.merging import SnippetAbsorbed
from scribe.snippets.service import SNIPPET

router = Router("ledger")


@router("GET /api/shapes", "read", tool=True)
def list_shapes(call: Call, args: ShapeList) -> Page[ShapeSummary]:
    """The functions, classes, components and CSS rules found by scans, with proposed snippets."""
    return shapes.list_shapes(call, args)


@router("POST /api/shapes/classify", "write", tool=True)
def classify_shapes(call: Call, args: Classification) -> Classified:
    """Give shapes one classification. Repeating it clears a review flag."""
    return shapes.classify(call, args)


@router("GET /api/shapes/candidates", "read", tool=True)
def list_snippet_candidates(call: Call, args: CandidateList) -> Page[Candidate]:
    """Groups of look-alike shapes that have no snippet."""
    return shapes.list_candidates(call, args)


@router("GET /api/shapes/coverage", "read", tool=True)
def get_shape_coverage(call: Call, args: InProject) -> Coverage:
    """How many shapes are classified, by folder."""
    return coverage.by_folder(call, args)


@router("GET /api/shapes/projects", "read")
def list_project_coverage(call: Call, args: Paged) -> Page[ProjectCoverage]:
    """The same for each project that has shapes."""
    return coverage.by_project(call, args)


@router("GET /api/shapes/{id}", "read")
def get_shape(call: Call, args: ById) -> FullShape:
    """A shape with its code."""
    return shapes.get_shape(call, args.id)


@router("POST /api/scans", "write")
def start_scan(call: Call, args: ScanStart) -> ScanReport:
    """List a checkout's files, and learn which of them to send."""
    return scanning.start(call, args)


@router("POST /api/scans/files", "write")
def continue_scan(call: Call, args: ScanBatch) -> ScanReport:
    """Send some of the files that are wanted."""
    return scanning.take_batch(call, args)


@router("POST /api/projects/{id}/scan", "write", tool=True, status=202)
def scan_project(call: Call, args: ById) -> Done:
    """Queue a scan of the project's shapes and snippets on its forge. Without one, run `scribe scan`."""
    bindings = require_forge(
        bindings_on_forges(call.db, call.user.id, require(call, args.id, "editor", kind=PROJECT).id)
    )
    for binding in bindings:
        scanning.ledger_for(call, binding).is_queued = True
    _queue(call.db, bindings)
    return Done()


@router("POST /api/snippets/{id}/check", "write", status=202)
def check_snippet(call: Call, args: ById) -> Done:
    """Queue a comparison with its source on the forge. `checked_at` changes when that is done."""
    entry = fetch(call, SNIPPET, args.id, "editor")
    entry.detail.source_blob = ""
    _queue(call.db, require_forge(bindings_on_forges(call.db, call.user.id, entry.record.project_id)))
    return Done()


@router.job(retries=2)
def scan_forge(db: Session, user_id: int, repository: str) -> None:
    forge_scans.scan_forge(db, user_id, repository)


@router.job(cron="43 * * * *")
def catch_up_with_forges(db: Session) -> None:
    """For new snippets, lost webhooks, and forges that were down."""
    _queue(db, bindings_on_forges(db))


@router.listen
def scan_after_push(call: Call, event: DefaultBranchPushed) -> None:
    scan_forge.enqueue(call.db, user_id=event.user_id, repository=event.repository)


@router.listen
def follow_merge(call: Call, event: SnippetAbsorbed) -> None:
    shapes.follow_merge(call.db, event.source_id, event.survivor_id)


@router.listen
def undo_merge(call: Call, event: RecordRestored) -> None:
    if event.record.kind == SNIPPET.name:
        shapes.undo_merge(call.db, event.record.id)


def _queue(db: Session, bindings: Iterable[Binding]) -> None:
    for user_id, repository in {(binding.user_id, binding.repository) for binding in bindings}:
        scan_forge.enqueue(db, user_id=user_id, repository=repository)
