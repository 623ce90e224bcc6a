"""One scan of a repository, whether its files come from a checkout or from a forge.

The source lists every path with its blob id, is told which of them are news, and sends only those.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from sqlmodel import col, select

from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.errors import NotFound
from scribe.core.tables import now
from scribe.ledger.entries import Entries
from scribe.ledger.exclusions import Exclusions
from scribe.ledger.models import Ledger, Scanner
from scribe.ledger.schemas import Checkout, MarkedSnippet, ScanBatch, ScanReport, ScanStart, SourceFile
from scribe.projects.models import Binding
from scribe.projects.remotes import on_any_machine, repository_identity, without_credentials
from scribe.records.access import Role, visible
from scribe.records.models import Record
from scribe.snippets.drift import Watch, is_within


class Scan:
    def __init__(self, call: Call, checkout: Checkout, bindings: list[Binding], ledgers: list[Ledger]) -> None:
        """The snippets of `bindings` are checked, and the shapes of `ledgers` are kept in step."""
        self.report = ScanReport()
        self._checkout, self._exclusions = checkout, Exclusions(checkout.attributes)
        self._deepest_first = sorted(
            bindings_to(call, bindings[0].repository), key=lambda binding: -len(binding.subpath)
        )
        self._ledgers = ledgers
        self._entries = {
            ledger.project_id: Entries(call.db, ledger, checkout.commit, self.report) for ledger in ledgers
        }
        self.watch = Watch(call, bindings, checkout.folder, self._has_shapes)

    def wanted(self, files: Mapping[str, str]) -> list[str]:
        wanted = self.watch.wanted(files)
        for project_id, entries in self._entries.items():
            known = entries.blobs()
            news = (path for path, blob in files.items() if blob and blob != known.get(path))
            wanted.update(path for path in news if self._has_shapes(project_id, path))
        return sorted(wanted)

    def drop_absent(self, files: Mapping[str, str]) -> None:
        self.watch.mark_absent(files)
        for project_id, entries in self._entries.items():
            absent = [path for path in entries.blobs() if not (files.get(path) and self._exclusions.admits(path))]
            entries.drop([path for path in absent if self._project_of(path) == project_id])

    def read(self, files: list[SourceFile]) -> None:
        for file in files:
            file.text = file.text and file.text.replace("\r\n", "\n")
            self.watch.compare(file.path, file.blob, file.text)
        admitted = [file for file in files if self._exclusions.admits(file.path)]
        for project_id, entries in self._entries.items():
            entries.read([file for file in admitted if self._project_of(file.path) == project_id])

    def finish(self) -> None:
        for ledger in self._ledgers:
            self._entries[ledger.project_id].follow_moves()
            ledger.commit, ledger.scanned_at, ledger.problem = self._checkout.commit, now(), ""

    def _has_shapes(self, project_id: int, path: str) -> bool:
        return project_id in self._entries and self._project_of(path) == project_id and self._exclusions.admits(path)

    def _project_of(self, path: str) -> int | None:
        """None for what lies outside the scan."""
        above = (binding.project_id for binding in self._deepest_first if is_within(path, binding.subpath))
        return next(above, None) if is_within(path, self._checkout.folder) else None


def start(call: Call, args: ScanStart) -> ScanReport:
    with _checkout_scan(call, args) as scan:
        scan.report.wanted = scan.wanted(args.files)
        scan.drop_absent(args.files)
        if not scan.report.wanted:
            scan.finish()
    return scan.report


def take_batch(call: Call, args: ScanBatch) -> ScanReport:
    with _checkout_scan(call, args) as scan:
        scan.read(list({file.path: file for file in args.files}.values()))
        if args.is_last:
            scan.finish()
    return scan.report


def bindings_to(call: Call, repository: str, role: Role = "viewer") -> list[Binding]:
    named = col(Binding.repository).in_([repository, on_any_machine(repository)])
    own = select(Binding).join(Record).where(Binding.user_id == call.user.id, named, visible(call.user.id, role))
    return list(call.db.exec(own.order_by(col(Binding.project_id))))


def ledger_for(call: Call, binding: Binding) -> Ledger:
    """The binding's ledger, begun if need be. Other scans of it wait for this transaction."""
    lock(call.db, f"ledger {binding.project_id} {binding.repository}")
    place = binding.model_dump(include={"project_id", "repository"})
    ledger = call.db.exec(select(Ledger).filter_by(**place)).first() or Ledger(**place)
    call.db.add(ledger)
    call.db.flush()
    call.db.merge(Scanner(ledger_id=ledger.id, user_id=call.user.id))
    return ledger


@contextmanager
def _checkout_scan(call: Call, checkout: Checkout) -> Iterator[Scan]:
    """A scan that only reports does all the same work, and is then rolled back."""
    repository = repository_identity(checkout.remote) or ""
    bindings = bindings_to(call, repository)
    folder = checkout.folder
    reached = [found for found in bindings if is_within(found.subpath, folder) or is_within(folder, found.subpath)]
    if not reached:
        raise NotFound(
            f"{without_credentials(checkout.remote)} is bound to none of your projects. Add it to one, and scan again.",
            code="not_bound",
        )
    editable = [binding for binding in bindings_to(call, repository, "editor") if binding in reached]
    is_saved = checkout.is_default_branch and bool(editable)
    if checkout.is_default_branch and not editable:
        call.notices.append("Nothing is saved, since you may only view this project.")
    with call.db.begin_nested() as savepoint:
        scanned = editable if is_saved else reached
        scan = Scan(call, checkout, scanned, [ledger_for(call, binding) for binding in scanned])
        yield scan
        scan.report.is_saved = is_saved
        scan.report.snippets = list(map(MarkedSnippet.model_validate, scan.watch.marked))
        if not is_saved:
            savepoint.rollback()
