"""Scanning a repository's default branch on its forge, in the background."""

from collections.abc import Sequence
from itertools import islice

from sqlmodel import Session, col, select

from scribe.accounts.models import User
from scribe.core.call import Call, Caller
from scribe.core.database import lock
from scribe.core.errors import Conflict
from scribe.forges import service as forges
from scribe.forges.api import ForgeError
from scribe.forges.models import Forge
from scribe.ledger.models import Ledger, Scanner
from scribe.ledger.scanning import Scan, bindings_to, ledger_for
from scribe.ledger.schemas import Checkout, SourceFile
from scribe.projects.models import Binding
from scribe.records.access import visible
from scribe.records.models import Record
from scribe.snippets.drift import Watch
from scribe.syntax.files import source_text

_ATTRIBUTES = ".gitattributes"
_FILES_AT_A_TIME = 200


def scan_forge(db: Session, user_id: int, repository: str) -> None:
    """Check the repository's snippets, and keep those of its ledgers in step that this user has scanned into."""
    lock(db, f"forge scan {repository}")  # taken before reading the head, so an older one never wins
    user, located = db.get(User, user_id), forges.forge_holding(db, user_id, repository)
    if user is None:
        return
    call = Call(db, Caller(user.id, user.name))
    bindings = bindings_to(call, repository, "editor")
    own = col(Ledger.project_id).in_([binding.project_id for binding in bindings])
    ledgers = list(
        db.exec(select(Ledger).join(Scanner).where(Ledger.repository == repository, Scanner.user_id == user_id, own))
    )
    if located and bindings and (ledgers or Watch(call, bindings)):
        try:
            _scan(call, *located, bindings, ledgers)
        except ForgeError as error:
            Watch(call, bindings).mark_unknown(str(error))
            for ledger in ledgers:
                ledger.problem = str(error)
    for ledger in ledgers:
        ledger.is_queued = False


def bindings_on_forges(db: Session, user_id: int | None = None, project_id: int | None = None) -> list[Binding]:
    """Those whose user has connected the repository's forge."""
    found = select(Binding).where(col(Binding.user_id).in_(select(Forge.user_id)))
    if user_id:
        found = found.join(Record).where(Binding.user_id == user_id, visible(user_id, "editor"))
    if project_id:
        found = found.where(Binding.project_id == project_id)
    return [
        binding for binding in db.exec(found).all() if forges.forge_holding(db, binding.user_id, binding.repository)
    ]


def require_forge(bindings: Sequence[Binding]) -> Sequence[Binding]:
    if not bindings:
        raise Conflict(
            "None of the repositories that you have bound is on a forge that you have connected. "
            "Connect it under Settings → Integrations, or run `scribe scan` in a checkout.",
            code="no_forge",
        )
    return bindings


def _scan(call: Call, forge: Forge, repo: str, bindings: list[Binding], ledgers: list[Ledger]) -> None:
    """Nothing is written, and no row is locked, until the forge has sent everything."""
    with forges.reading(call.db, forge) as api:
        commit = api.head(repo)
        files = api.files(repo, commit)
        attributes = api.read(repo, commit, {_ATTRIBUTES: files[_ATTRIBUTES]} if files.get(_ATTRIBUTES) else {})
        checkout = Checkout(
            remote=bindings[0].remote, commit=commit, attributes=source_text(attributes.get(_ATTRIBUTES, b"")) or ""
        )
        wanted = Scan(call, checkout, bindings, ledgers).wanted(files)
        contents = api.read(repo, commit, {path: files[path] for path in wanted})
    for binding in bindings:
        if any(ledger.project_id == binding.project_id for ledger in ledgers):
            ledger_for(call, binding)
    scan = Scan(call, checkout, bindings, ledgers)  # anew, since snippets may have been edited meanwhile
    scan.drop_absent(files)
    sources = (SourceFile(path=path, blob=files[path], text=source_text(contents.pop(path))) for path in wanted)
    while batch := list(islice(sources, _FILES_AT_A_TIME)):
        scan.read(batch)
    scan.finish()
