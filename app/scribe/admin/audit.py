"""Who did what. An entry commits with the change that it records."""

from scribe.accounts.browser import SignedIn
from scribe.admin.models import AuditEntry
from scribe.core.call import Call
from scribe.core.operations import OperationFinished

_AUDITED_DOMAINS = {"accounts", "sharing"}
_SAFE_FIELDS = {"email", "role", "scope", "status", "members"}


def record_operation(call: Call, event: OperationFinished) -> None:
    operation = event.operation
    if operation.scope in ("public", "read") or (operation.method == "GET" and not operation.returns_file):
        return
    if call.channel == "mcp" or operation.scope == "admin" or operation.domain in _AUDITED_DOMAINS:
        given = {name: getattr(event.args, name) for name in sorted(event.args.model_fields_set)}
        if "id" not in given and (created := getattr(event.result, "id", None)):
            given["id"] = created
        if call.user.key_id:
            given["key_id"] = call.user.key_id
        # Of any other text, only the name of its field.
        detail = [
            f"{name}={value}" if isinstance(value, int) or name in _SAFE_FIELDS else name
            for name, value in given.items()
        ]
        call.db.add(
            AuditEntry(
                user_id=call.user.id,
                user_name=call.user.name,
                action=operation.name,
                channel=call.channel,
                detail=" ".join(detail)[:2000],
            )
        )


def record_sign_in(call: Call, event: SignedIn) -> None:
    detail = f"by {event.method} from {call.http.client_address}"
    call.db.add(
        AuditEntry(user_id=event.user.id, user_name=event.user.name, action="sign_in", channel="browser", detail=detail)
    )
