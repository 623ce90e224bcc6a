"""Hearing of pushes. A delivery only says where to look, since forges cut its list of commits short."""

import base64
import hmac
import json
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qs, quote

from sqlmodel import select

from scribe.core.call import Call
from scribe.core.errors import Invalid, Unauthorized
from scribe.core.events import announce
from scribe.core.schemas import Done
from scribe.core.secrets import unseal
from scribe.core.tables import now
from scribe.forges.models import Forge
from scribe.forges.service import forge_holding
from scribe.projects.models import Binding


@dataclass(frozen=True)
class DefaultBranchPushed:
    user_id: int
    """Who has connected the forge, and bound the repository."""
    repository: str


def receive(call: Call, forge_id: int) -> Done:
    forge, body, headers = call.db.get(Forge, forge_id), call.http.upload.read(), call.http.request.headers
    if forge is None or not _is_signed(forge, headers, body):
        raise Unauthorized("The signature does not match. Give the webhook the secret that Scribe showed for it.")
    if pushed := _pushed_repository(body):
        forge.last_push_at = now()
        for repository in call.db.exec(
            select(Binding.repository).where(Binding.user_id == forge.user_id).distinct()
        ).all():
            if forge_holding(call.db, forge.user_id, repository) == (forge, pushed):
                announce(call, DefaultBranchPushed(forge.user_id, repository))
    return Done()


def _is_signed(forge: Forge, headers: Mapping[str, str], body: bytes) -> bool:
    secret = unseal(forge.sealed_webhook_secret)
    if forge.kind != "gitlab":
        expected = f"sha256={hmac.digest(secret.encode(), body, 'sha256').hex()}"
        given = [headers.get("x-hub-signature-256", ""), f"sha256={headers.get('x-gitea-signature')}"]
    elif "webhook-signature" in headers:
        signed = f"{headers.get('webhook-id')}.{headers.get('webhook-timestamp')}.".encode() + body
        digest = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
        expected, given = f"v1,{base64.b64encode(digest).decode()}", headers["webhook-signature"].split()
    else:
        expected, given = secret, [headers.get("x-gitlab-token", "")]
    return any(hmac.compare_digest(signature.encode(), expected.encode()) for signature in given)


def _pushed_repository(body: bytes) -> str | None:
    """None for another branch, or another kind of event."""
    try:
        payload = json.loads(parse_qs(body.decode())["payload"][0] if body.startswith(b"payload=") else body)
        if "after" not in payload or "ref" not in payload:
            return None
        repository = payload.get("project") or payload["repository"]
        name = repository.get("path_with_namespace") or repository["full_name"]
        return quote(name.lower()) if payload["ref"] == f"refs/heads/{repository['default_branch']}" else None
    except ValueError, LookupError, TypeError, AttributeError:
        raise Invalid("The delivery is not a push event in this forge's JSON.") from None
