"""Signing in to the web app, and the server-side sessions that follow."""

from datetime import timedelta
from urllib.parse import urlsplit

from limits import parse, storage, strategies
from sqlmodel import Session, col, delete, select
from starlette.requests import Request

from scribe.accounts.models import BrowserSession, User
from scribe.accounts.schemas import SignIn
from scribe.accounts.service import user_with_password
from scribe.accounts.tokens import new_token, token_hash
from scribe.core.call import Call, Caller
from scribe.core.errors import Forbidden, TooManyRequests, Unauthorized
from scribe.core.tables import now

COOKIE = "scribe_session"
IDLE_LIFETIME = timedelta(days=30)
_COOKIE_LIFETIME = timedelta(days=365)
_ATTEMPTS_PER_ACCOUNT = parse("10 per 10 minutes")
_FAILURES_PER_CLIENT = parse("100 per 10 minutes")

_throttle = strategies.MovingWindowRateLimiter(storage.MemoryStorage())


def sign_in(call: Call, args: SignIn) -> User:
    client = call.http.request.client.host if call.http.request.client else ""
    if not (_throttle.test(_FAILURES_PER_CLIENT, client) and _throttle.hit(_ATTEMPTS_PER_ACCOUNT, args.email)):
        raise TooManyRequests("Too many failed sign-ins. Wait ten minutes, then try again.")
    user = user_with_password(call.db, args.email, args.password)
    if user is None:
        _throttle.hit(_FAILURES_PER_CLIENT, client)
        raise Unauthorized("The email address or the password is wrong.")
    _throttle.clear(_ATTEMPTS_PER_ACCOUNT, args.email)
    start_session(call, user)
    return user


def start_session(call: Call, user: User) -> None:
    request, secret = call.http.request, new_token()
    refuse_cross_site(request)
    user_agent = request.headers.get("user-agent", "")[:300]
    call.db.add(BrowserSession(user_id=user.id, secret_hash=token_hash(secret), user_agent=user_agent))
    lifetime, secure = int(_COOKIE_LIFETIME.total_seconds()), request.url.scheme == "https"
    call.http.response.set_cookie(COOKIE, secret, lifetime, secure=secure, httponly=True, samesite="lax")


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
