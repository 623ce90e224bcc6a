"""Single sign-on."""

import json
import logging
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from sqlmodel import Session, select
from starlette.responses import RedirectResponse, Response

from scribe.accounts import browser, registration
from scribe.accounts.models import Identity, OneTimeLink, User
from scribe.accounts.schemas import EmailOnly, OidcReturn
from scribe.accounts.service import add_user, find_user
from scribe.core.call import Call
from scribe.core.errors import Forbidden, ScribeError, Unavailable
from scribe.core.logs import describe
from scribe.core.schemas import UNSTORABLE
from scribe.core.secrets import seal, unseal
from scribe.core.settings import settings
from scribe.core.tables import now
from scribe.core.validation import validate
from scribe.options.instance import instance_options

if TYPE_CHECKING:
    from scribe.accounts.oidc_provider import Provider

log = logging.getLogger(__name__)

_COOKIE, _COOKIE_PATH = "scribe_oidc", "/api/auth/oidc"
_ATTEMPT_SECONDS = 600


def provider_name() -> str | None:
    return settings().oidc_name if settings().oidc_issuer else None


def start(call: Call) -> Response:
    base = instance_options(call.db).public_url or str(call.http.request.base_url).rstrip("/")
    attempt = {"redirect_uri": f"{base}{_COOKIE_PATH}/callback"}
    try:
        attempt |= _ask_provider(call.db, lambda provider: provider.create_authorization_url(attempt["redirect_uri"]))
    except ScribeError as error:
        return _back_to_sign_in(error)
    response = RedirectResponse(attempt.pop("url"), 303)
    secure = browser.is_https(call)
    response.set_cookie(
        _COOKIE, seal(json.dumps(attempt)), _ATTEMPT_SECONDS, path=_COOKIE_PATH, secure=secure, httponly=True
    )
    return response


def finish(call: Call, args: OidcReturn) -> Response:
    call.http.response.delete_cookie(_COOKIE, _COOKIE_PATH)
    try:
        attempt = _attempt(call, args)
        claims = _ask_provider(call.db, lambda provider: provider.claims_for(args.code, attempt))
        with call.db.begin_nested():
            browser.start_session(call, _user_for(call.db, claims), "oidc")
    except ScribeError as error:
        return _back_to_sign_in(error)
    return RedirectResponse("/", 303)


def _back_to_sign_in(error: ScribeError) -> Response:
    """With a code, not a sentence, so that a crafted link cannot put words on the sign-in page."""
    return RedirectResponse(f"/?{urlencode({'sso': error.code})}", 303)


def _attempt(call: Call, args: OidcReturn) -> dict[str, str]:
    refusal = Forbidden("The sign-in was cancelled, took too long, or began in another browser.", code="sso_expired")
    try:
        attempt: dict[str, str] = json.loads(
            unseal(call.http.request.cookies.get(_COOKIE, ""), max_age_seconds=_ATTEMPT_SECONDS)
        )
    except ScribeError:
        raise refusal from None
    if not args.code or not secrets.compare_digest(attempt["state"].encode(), args.state.encode()):
        raise refusal
    return attempt


def _ask_provider(db: Session, question: Callable[[Provider], dict[str, Any]]) -> dict[str, Any]:
    if not settings().oidc_issuer:
        raise Unavailable("Single sign-on is not set up.", code="sso_failed")
    from scribe.accounts.oidc_provider import Provider  # Authlib is slow to import, and most instances never need it

    try:
        return question(Provider(instance_options(db).allowed_hosts))
    except Exception as error:  # a provider's reply can be wrong in any way
        log.error("Single sign-on failed: %s %s", describe(error), getattr(error, "error", ""))
        raise Unavailable("The identity provider's answer could not be used.", code="sso_failed") from None


def _user_for(db: Session, claims: dict[str, Any]) -> User:
    subject = {"issuer": str(claims["iss"]), "subject": str(claims["sub"])}
    user = db.exec(select(User).join(Identity).filter_by(**subject)).first()
    if user is None:
        user = _link_or_register(db, claims)
        db.add(Identity(user_id=user.id, **subject))
    if user.disabled_at:
        raise Forbidden("This account is disabled.", code="sso_disabled")
    return user


def _link_or_register(db: Session, claims: dict[str, Any]) -> User:
    email = validate(EmailOnly, {"email": claims.get("email")}).email
    is_verified = claims.get("email_verified") in (True, "true")
    if user := find_user(db, email):
        # Either side's unproven address would let one person into another's account, and so would a reassigned one.
        linked = db.exec(select(Identity).filter_by(user_id=user.id, issuer=str(claims["iss"]))).first()
        if linked or not (is_verified and user.email_verified):
            raise Forbidden("An account has this address, but cannot be linked.", code="sso_unverified")
        return user
    invites = select(OneTimeLink).filter_by(purpose="invite", email=email).where(OneTimeLink.expires_at > now())
    invite = db.exec(invites).first() if is_verified else None
    if not (invite or registration.is_open(db)):
        raise Forbidden("Registration is closed.", code="registration_closed")
    if invite:
        db.delete(invite)
    name = " ".join(UNSTORABLE.sub("", str(claims.get("name") or "")).split())[:200]
    return add_user(
        db, User(email=email, name=name, email_verified=is_verified, is_admin=bool(invite and invite.is_admin))
    )
