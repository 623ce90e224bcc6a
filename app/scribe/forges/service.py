import base64
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import quote

from sqlmodel import Session, col, select

from scribe.core.call import Call
from scribe.core.errors import Conflict, NotFound
from scribe.core.schemas import Done, Page
from scribe.core.secrets import seal, unseal
from scribe.core.tables import now
from scribe.forges.api import ForgeApi, ForgeError, failures_explained
from scribe.forges.dialects import DIALECTS
from scribe.forges.models import Forge
from scribe.forges.schemas import ForgeCreate, ForgeSummary, ForgeTest, ForgeUpdate, ForgeWithSecret
from scribe.options.instance import instance_options, outbound_client
from scribe.projects.remotes import repository_identity

_LARGEST_REPLY = 200 * 2**20
_REPLY_SECONDS, _TEST_SECONDS = 120, 8


def list_forges(call: Call) -> Page[ForgeSummary]:
    items = [_summary(call, forge) for forge in _forges_of(call.db, call.user.id)]
    return Page[ForgeSummary](items=items, total=len(items))


def connect(call: Call, args: ForgeCreate) -> ForgeWithSecret:
    if any(forge.url == args.url for forge in _forges_of(call.db, call.user.id)):
        raise Conflict(f"{args.url} is already connected. Replace its token instead.")
    forge = Forge(
        user_id=call.user.id, kind=args.kind, url=args.url, sealed_token=seal(args.token), sealed_webhook_secret=""
    )
    call.db.add(forge)
    call.db.flush()
    return renew_webhook_secret(call, forge.id)


def renew_webhook_secret(call: Call, forge_id: int) -> ForgeWithSecret:
    # GitLab wants this form for a signing token, and the others take any.
    forge, secret = _own(call, forge_id), f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
    forge.sealed_webhook_secret = seal(secret)
    return ForgeWithSecret(**dict(_summary(call, forge)), webhook_secret=secret)


def replace_token(call: Call, args: ForgeUpdate) -> Done:
    forge = _own(call, args.id)
    forge.sealed_token, forge.problem, forge.paused_until = seal(args.token), "", None
    return Done()


def disconnect(call: Call, forge_id: int) -> Done:
    call.db.delete(_own(call, forge_id))
    return Done()


def try_connection(call: Call, forge_id: int) -> ForgeTest:
    try:
        with reading(call.db, _own(call, forge_id), _TEST_SECONDS) as api:
            return ForgeTest(ok=True, message=f"Connected as {api.account()}.")
    except ForgeError as error:
        return ForgeTest(ok=False, message=str(error))


@contextmanager
def reading(db: Session, forge: Forge, seconds: float = _REPLY_SECONDS) -> Iterator[ForgeApi]:
    """Every failure is a `ForgeError`, which the connection remembers."""
    if forge.paused_until and forge.paused_until > now():
        raise ForgeError(forge.problem)
    dialect = DIALECTS[forge.kind]
    try:
        credentials = {"authorization": f"{dialect.scheme} {_token(forge)}"}
        limits = {"max_bytes": _LARGEST_REPLY, "seconds": seconds}
        with (
            failures_explained(),
            outbound_client(db, dialect.root(forge.url), credentials=credentials, **limits) as http,
        ):
            yield dialect(http)
    except ForgeError as error:
        forge.problem, forge.paused_until = str(error), now() + timedelta(seconds=error.pause_seconds)
        raise
    forge.problem = ""


def forge_holding(db: Session, user_id: int, repository: str) -> tuple[Forge, str] | None:
    """The user's forge for a repository's identity, and the repository's path there, ready for a URL."""
    host, _, path = repository.partition("/")
    if {".", ".."} & set(path.split("/")):
        return None
    for forge in _forges_of(db, user_id):
        # A forge under a path has that path in its HTTPS remotes, but not in its SSH ones.
        forge_host, _, prefix = (repository_identity(f"{forge.url}/-") or "").removesuffix("-").partition("/")
        if forge_host == host:
            return forge, quote(path.removeprefix(prefix))
    return None


def _forges_of(db: Session, user_id: int) -> list[Forge]:
    return list(db.exec(select(Forge).where(Forge.user_id == user_id).order_by(col(Forge.id))))


def _own(call: Call, forge_id: int) -> Forge:
    forge = call.db.get(Forge, forge_id)
    if forge is None or forge.user_id != call.user.id:
        raise NotFound(f"You have no forge with id {forge_id}.")
    return forge


def _token(forge: Forge) -> str:
    try:
        return unseal(forge.sealed_token)
    except Conflict as error:
        raise ForgeError(str(error)) from None


def _summary(call: Call, forge: Forge) -> ForgeSummary:
    base = instance_options(call.db).public_url or str(call.http.request.base_url).rstrip("/")
    return ForgeSummary(**forge.model_dump(), webhook_url=f"{base}/api/forges/{forge.id}/webhook")
