"""Users and their passwords."""

from functools import cache

from pwdlib import PasswordHash
from sqlmodel import Session, col, delete, select

from scribe.accounts.models import BrowserSession, OneTimeLink, User
from scribe.accounts.schemas import UserCreate
from scribe.accounts.tokens import new_token
from scribe.core.database import lock
from scribe.core.errors import Conflict, NotFound

passwords = PasswordHash.recommended()


def create_user(db: Session, args: UserCreate, *, is_admin: bool = False) -> User:
    return add_user(
        db, User(email=args.email, name=args.name or "", password_hash=passwords.hash(args.password), is_admin=is_admin)
    )


def add_user(db: Session, user: User) -> User:
    refuse_taken(db, user.email)
    user.name = user.name or user.email.partition("@")[0]
    db.add(user)
    db.flush()
    return user


def refuse_taken(db: Session, email: str) -> None:
    lock(db, f"user {email}")
    if find_user(db, email):
        raise Conflict(f"There is already a user with the address {email}.", code="email_taken")


def find_user(db: Session, email: str) -> User | None:
    return db.exec(select(User).where(User.email == email.strip().lower())).first()


def require_user(db: Session, email: str) -> User:
    user = find_user(db, email)
    if user is None or user.disabled_at:
        raise NotFound(f"There is no user with the address {email}. An admin can add them.")
    return user


def set_password(db: Session, user: User, password: str, *, keep_session: int | None = None) -> None:
    user.password_hash = passwords.hash(password)
    end_sessions(db, user.id, keep_session)
    db.exec(delete(OneTimeLink).filter_by(user_id=user.id))


def end_sessions(db: Session, user_id: int, keep_session: int | None = None) -> None:
    db.exec(delete(BrowserSession).filter_by(user_id=user_id).where(col(BrowserSession.id) != keep_session))


def user_with_password(db: Session, email: str, password: str) -> User | None:
    """Takes as long for an unknown address as for a wrong password."""
    user = find_user(db, email)
    matches = passwords.verify(password, (user and user.password_hash) or _decoy_hash())
    return user if matches and user and not user.disabled_at else None


@cache
def _decoy_hash() -> str:
    return passwords.hash(new_token())
