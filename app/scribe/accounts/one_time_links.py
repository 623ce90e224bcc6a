"""Single-use, expiring links, of which only a hash is stored."""

from datetime import timedelta
from typing import Literal

from sqlmodel import Session, col, delete, select

from scribe.accounts.models import OneTimeLink
from scribe.accounts.tokens import new_token, token_hash
from scribe.core.errors import Forbidden
from scribe.core.tables import now
from scribe.options.instance import instance_options

Purpose = Literal["setup", "invite", "reset", "verify"]
"""Each is also the path of the page that takes its token."""

_LIFETIMES = {
    "setup": timedelta(days=7),
    "invite": timedelta(days=7),
    "reset": timedelta(hours=1),
    "verify": timedelta(days=1),
}
_ANOTHER = {
    "setup": "Until there is an admin, each start of Scribe prints one.",
    "invite": "Ask an admin for another.",
    "reset": "Ask for another on the sign-in page.",
    "verify": "Ask for another under Settings → Account.",
}


def issue(db: Session, purpose: Purpose, email: str = "", *, user_id: int | None = None, is_admin: bool = False) -> str:
    """The new link's path. It replaces earlier ones for the same purpose and person."""
    if email:
        person = {"user_id": user_id} if user_id else {"email": email}
        db.exec(delete(OneTimeLink).filter_by(purpose=purpose, **person))
    token, expires_at = new_token(), now() + _LIFETIMES[purpose]
    db.add(
        OneTimeLink(
            secret_hash=token_hash(token),
            purpose=purpose,
            email=email,
            user_id=user_id,
            is_admin=is_admin,
            expires_at=expires_at,
        )
    )
    return f"/{purpose}?token={token}"


def absolute(db: Session, path: str) -> str:
    """From the configured URL alone: a request's Host header is whatever its sender likes."""
    return f"{instance_options(db).public_url or ''}{path}"


def redeem(db: Session, purpose: Purpose, token: str) -> OneTimeLink:
    """The link is used up if the transaction commits."""
    found = select(OneTimeLink).filter_by(secret_hash=token_hash(token), purpose=purpose)
    link = db.exec(found.where(OneTimeLink.expires_at > now()).with_for_update()).first()
    if link is None:
        raise Forbidden(f"This link has been used, has expired or is not whole. {_ANOTHER[purpose]}", code="bad_link")
    db.delete(link)
    db.flush()
    return link


def forget_expired(db: Session) -> None:
    db.exec(delete(OneTimeLink).where(col(OneTimeLink.expires_at) < now()))
