"""API keys."""

import time
from typing import Literal

from sqlalchemy import bindparam, select
from sqlmodel import Session, col, update

from scribe.accounts.models import ApiKey, User
from scribe.accounts.schemas import KeyCreate, KeyListing, NewKey
from scribe.accounts.tokens import new_token, token_hash
from scribe.core.call import Call, Caller
from scribe.core.database import paginate
from scribe.core.errors import NotFound, Unauthorized
from scribe.core.schemas import Page, Paged
from scribe.core.tables import now
from scribe.options import service as options

_PREFIX_LENGTH = 12
_STAMP_EVERY_SECONDS = 60
_HOLDER = (
    select(
        col(ApiKey.id), col(ApiKey.scope), col(User.id), col(User.name), col(User.is_admin), options.chosen_by(User.id)
    )
    .join(User)
    .where(col(ApiKey.secret_hash) == bindparam("hash"))
    .where(col(ApiKey.revoked_at).is_(None), col(User.disabled_at).is_(None))
)

_stamped: dict[tuple[int, str], float] = {}


def create_key(db: Session, user_id: int, args: KeyCreate) -> NewKey:
    secret = f"fmcp_{new_token()}"
    key = ApiKey(user_id=user_id, prefix=secret[:_PREFIX_LENGTH], secret_hash=token_hash(secret), **args.model_dump())
    db.add(key)
    db.flush()
    return NewKey(key=secret, api_key=KeyListing.model_validate(key))


def list_keys(call: Call, page: Paged) -> Page[KeyListing]:
    live = select(*ApiKey.columns()).where(col(ApiKey.user_id) == call.user.id, col(ApiKey.revoked_at).is_(None))
    return paginate(call.db, live.order_by(col(ApiKey.id).desc()), page, KeyListing)


def revoke_key(call: Call, key_id: int) -> None:
    key = call.db.get(ApiKey, key_id)
    if key is None or key.user_id != call.user.id or key.revoked_at:
        raise NotFound(f"You have no key with id {key_id}.")
    key.revoked_at = now()


def key_holder(db: Session, secret: str) -> Caller:
    row = db.connection().execute(_HOLDER, {"hash": token_hash(secret)}).first()
    if row is None:
        raise Unauthorized("This API key is unknown or revoked. Make a new one under Settings → MCP Access.")
    key_id, scope, user_id, name, is_admin, chosen = row
    options.remember(db, user_id, chosen)
    stamp(db, key_id, "last_used_at")
    return Caller(user_id, name, is_admin, can_write=scope == "write", key_id=key_id)


def stamp(db: Session, key_id: int, column: Literal["last_used_at", "last_hook_at", "last_tool_at"]) -> None:
    """Note a use of the key, at most once a minute, and never waiting for its row."""
    if time.monotonic() < _stamped.get((key_id, column), 0):
        return
    _stamped[key_id, column] = time.monotonic() + _STAMP_EVERY_SECONDS
    unlocked = select(col(ApiKey.id)).where(col(ApiKey.id) == key_id).with_for_update(key_share=True, skip_locked=True)
    db.exec(update(ApiKey).where(col(ApiKey.id).in_(unlocked)).values({column: now()}))
