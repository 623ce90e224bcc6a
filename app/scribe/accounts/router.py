from sqlmodel import Session

from scribe.accounts import browser, keys, service
from scribe.accounts.models import User
from scribe.accounts.schemas import KeyCreate, KeyListing, Me, NewKey, Setup, SignIn, SignInOptions
from scribe.core.call import Call
from scribe.core.operations import OperationFinished, Router
from scribe.core.schemas import ById, Done, Page, Paged

router = Router("accounts")


@router("GET /api/auth/options", "public")
def get_sign_in_options(call: Call) -> SignInOptions:
    """What the web app needs to know before anyone is signed in."""
    signed_in = browser.signed_in_user(call.db, call.http.request) is not None
    return SignInOptions(needs_setup=service.needs_setup(call.db), signed_in=signed_in)


@router("POST /api/auth/setup", "public", status=201)
def set_up(call: Call, args: Setup) -> Me:
    """Create the first admin with the token of the setup link, and sign in."""
    user = service.set_up(call.db, args)
    browser.start_session(call, user)
    return Me.model_validate(user)


@router("POST /api/auth/login", "public")
def sign_in(call: Call, args: SignIn) -> Me:
    """Start a browser session."""
    return Me.model_validate(browser.sign_in(call, args))


@router("POST /api/auth/logout", "browser")
def sign_out(call: Call) -> Done:
    """End this browser session."""
    browser.sign_out(call)
    return Done()


@router("GET /api/auth/me", "read")
def get_me(call: Call) -> Me:
    """The user who is calling."""
    return Me.model_validate(call.db.get_one(User, call.user.id))


@router("GET /api/api-keys", "read")
def list_api_keys(call: Call, args: Paged) -> Page[KeyListing]:
    """The caller's keys that have not been revoked."""
    return keys.list_keys(call, args)


@router("POST /api/api-keys", "browser", status=201)
def create_api_key(call: Call, args: KeyCreate) -> NewKey:
    """Create a key. No key can call this."""
    return keys.create_key(call.db, call.user.id, args)


@router("DELETE /api/api-keys/{id}", "write")
def revoke_api_key(call: Call, args: ById) -> Done:
    """Revoke a key, with immediate effect."""
    keys.revoke_key(call, args.id)
    return Done()


@router.listen
def note_tool_use(call: Call, event: OperationFinished) -> None:
    if call.channel == "mcp" and call.user.key_id:
        keys.stamp(call.db, call.user.key_id, "last_tool_at")


@router.job(cron="17 * * * *")
def forget_idle_sessions(db: Session) -> None:
    browser.forget_idle_sessions(db)
