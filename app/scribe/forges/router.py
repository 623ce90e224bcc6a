from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.forges import service, webhooks
from scribe.forges.schemas import ForgeCreate, ForgeSummary, ForgeTest, ForgeUpdate, ForgeWithSecret

router = Router("forges")


@router("GET /api/forges", "browser")
def list_forges(call: Call) -> Page[ForgeSummary]:
    """The caller's connections, without their tokens."""
    return service.list_forges(call)


@router("POST /api/forges", "browser", status=201)
def connect_forge(call: Call, args: ForgeCreate) -> ForgeWithSecret:
    """Connect a forge, for the repositories that the caller has bound there."""
    return service.connect(call, args)


@router("PATCH /api/forges/{id}", "browser")
def replace_forge_token(call: Call, args: ForgeUpdate) -> Done:
    """Replace a connection's token."""
    return service.replace_token(call, args)


@router("DELETE /api/forges/{id}", "browser")
def disconnect_forge(call: Call, args: ById) -> Done:
    """Forget a connection and its token."""
    return service.disconnect(call, args.id)


@router("POST /api/forges/{id}/test", "browser")
def test_forge(call: Call, args: ById) -> ForgeTest:
    """Ask the forge whose token this is."""
    return service.try_connection(call, args.id)


@router("POST /api/forges/{id}/webhook-secret", "browser")
def renew_webhook_secret(call: Call, args: ById) -> ForgeWithSecret:
    """Replace the secret that webhooks are signed with."""
    return service.renew_webhook_secret(call, args.id)


@router("POST /api/forges/{id}/webhook", "public", upload_limit=25 * 2**20)
def receive_webhook(call: Call, args: ById) -> Done:
    """Where a forge reports pushes."""
    return webhooks.receive(call, args.id)
