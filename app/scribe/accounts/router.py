from sqlmodel import Session

from scribe.accounts import browser, keys, one_time_links, self_service, service
from scribe.accounts.models import User
from scribe.accounts.profile import Profile
from scribe.accounts.schemas import (
    EmailChange,
    KeyCreate,
    KeyListing,
    Me,
    NameChange,
    NewKey,
    PasswordChange,
    SessionListing,
    Token,
)
from scribe.core.call import Call
from scribe.core.operations import OperationFinished, Router
from scribe.core.schemas import ById, Done, Page, Paged
from scribe.options import service as options

router = Router("accounts")


@router("POST /api/auth/logout", "browser")
def sign_out(call: Call) -> Done:
    """End this browser session."""
    browser.sign_out(call)
    return Done()


@router("GET /api/auth/me", "read")
def get_me(call: Call) -> Me:
    """The user who is calling."""
    return Me.model_validate(call.db.get_one(User, call.user.id))


@router("PATCH /api/auth/me", "browser")
def change_name(call: Call, args: NameChange) -> Me:
    """Change the name that others see."""
    call.db.get_one(User, call.user.id).name = args.name
    return get_me(call)


@router("POST /api/auth/email", "browser")
def change_email(call: Call, args: EmailChange) -> Me:
    """Change the caller's address, or ask again to confirm it."""
    return Me.model_validate(self_service.change_email(call, args))


@router("POST /api/auth/verify", "browser")
def verify_email(call: Call, args: Token) -> Me:
    """Confirm an address with the token of the link that was sent to it."""
    return Me.model_validate(self_service.verify_email(call, args.token))


@router("POST /api/auth/password", "browser")
def change_password(call: Call, args: PasswordChange) -> Done:
    """Change the caller's password. Their other sessions end."""
    self_service.change_password(call, args)
    return Done()


@router("GET /api/auth/sessions", "browser")
def list_browser_sessions(call: Call, args: Paged) -> Page[SessionListing]:
    """Where the caller is signed in."""
    return browser.list_sessions(call, args)


@router("DELETE /api/auth/sessions", "browser")
def end_other_sessions(call: Call) -> Done:
    """Sign out everywhere else."""
    service.end_sessions(call.db, call.user.id, call.user.browser_session_id)
    return Done()


@router("GET /api/settings/profile", "read")
def get_profile(call: Call) -> Profile:
    """What Claude is told about the caller."""
    return options.read(call.db, Profile, call.user.id)


@router("PATCH /api/settings/profile", "browser")
def update_profile(call: Call, args: Profile) -> Profile:
    """Change the fields that are named."""
    return options.change(call.db, args, call.user.id)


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
def forget_what_has_expired(db: Session) -> None:
    one_time_links.forget_expired(db)
    browser.forget_idle_sessions(db)
