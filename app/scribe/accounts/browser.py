"""Signing in to the web app, and the server-side sessions that follow."""

from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from sqlalchemy import Select
from sqlmodel import Session, col, delete, select
from starlette.requests import Request

from scribe.accounts.models import BrowserSession, User
from scribe.accounts.schemas import SessionListing, SignIn
from scribe.accounts.service import user_with_password
from scribe.accounts.throttle import Throttle
from scribe.accounts.tokens import new_token, token_hash
from scribe.core.call import Call, Caller
from scribe.core.database import Rows, paginate
from scribe.core.errors import Forbidden, Unauthorized
from scribe.core.events import announce
from scribe.core.schemas import Page, Paged
from scribe.core.tables import now
from scribe.options.instance import instance_options

COOKIE = "scribe_session"
IDLE_LIFETIME = timedelta(days=30)
_COOKIE_LIFETIME = timedelta(days=365)

_attempts_on_account = Throttle("sign-in attempts for this address", 10)
_attempts_from_client = Throttle("sign-in attempts", 500)


@dataclass(frozen=True)
class SignedIn:
    user: User
    method: str


def check_password(call: Call, args: SignIn) -> User:
    _attempts_from_client.count(call.http.client_address)
    _attempts_on_account.count(args.email)
    user = user_with_password(call.db, args.email, args.password)
    if user is None:
        raise Unauthorized("The email address or the password is wrong.")
    _attempts_on_account.forgive(args.email)
    return user


def start_session(call: Call, user: User, method: str) -> None:
    request, secret = call.http.request, new_token()
    refuse_cross_site(request)
    user_agent = request.headers.get("user-agent", "")[:300]
    call.db.add(BrowserSession(user_id=user.id, secret_hash=token_hash(secret), user_agent=user_agent))
    lifetime = int(_COOKIE_LIFETIME.total_seconds())
    call.http.response.set_cookie(COOKIE, secret, lifetime, secure=is_https(call), httponly=True, samesite="lax")
    announce(call, SignedIn(user, method))


def is_https(call: Call) -> bool:
    """Also behind a proxy whose headers Scribe has not been told to trust."""
    url = call.http.request.url
    return url.scheme == "https" or instance_options(call.db).public_url == f"https://{url.netloc}"


def list_sessions(call: Call, page: Paged) -> Page[SessionListing]:
    is_current = (col(BrowserSession.id) == call.user.browser_session_id).label("is_current")
    rows: Rows = Select(*BrowserSession.columns(), is_current).where(col(BrowserSession.user_id) == call.user.id)
    return paginate(call.db, rows.order_by(is_current.desc(), col(BrowserSession.id).desc()), page, SessionListing)


def sign_out(call: Call) -> None:
    call.db.exec(delete(BrowserSession).where(col(BrowserSession.id) == call.user.browser_session_id))
    call.http.response.delete_cookie(COOKIE)


def signed_in_user(db: Session, request: Request) -> Caller | None:
    found = db.exec(
        select(BrowserSession, User)
        .join(User)
        .where(BrowserSession.secret_hash == token_hash(request.cookies.get(COOKIE, "")))
        .where(BrowserSession.last_used_at > now() - IDLE_LIFETIME, col(User.disabled_at).is_(None))
    ).first()
    if found is None:
        return None
    session, user = found
    refuse_cross_site(request)
    if now() - session.last_used_at > timedelta(minutes=10):
        session.last_used_at = now()
    return Caller(user.id, user.name, user.is_admin, browser_session_id=session.id)


def refuse_cross_site(request: Request) -> None:
    """SameSite does not stop another port or subdomain of the same site, so ask the browser where a write is from."""
    if request.method in ("GET", "HEAD"):
        return
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    # Browsers send Sec-Fetch-Site only to HTTPS and loopback addresses.
    foreign = site != "same-origin" if site else origin and urlsplit(origin).netloc != request.headers.get("host")
    if foreign:
        raise Forbidden("This request came from another site, and was refused.", code="cross_site")


def forget_idle_sessions(db: Session) -> None:
    db.exec(delete(BrowserSession).where(col(BrowserSession.last_used_at) < now() - IDLE_LIFETIME))
