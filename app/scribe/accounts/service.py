"""Users and their passwords."""

from functools import cache

from pwdlib import PasswordHash
from sqlmodel import Session, col, delete, select

from scribe.accounts.models import SetupLink, User
from scribe.accounts.schemas import Setup, UserCreate
from scribe.accounts.tokens import new_token, token_hash
from scribe.core.call import Caller
from scribe.core.database import lock
from scribe.core.errors import Conflict, Forbidden

passwords = PasswordHash.recommended()


def create_user(db: Session, args: UserCreate, *, is_admin: bool = False) -> User:
    lock(db, f"user {args.email}")
    if find_user(db, args.email):
        raise Conflict(f"There is already a user with the address {args.email}.")
    name = args.name or args.email.partition("@")[0]
    user = User(email=args.email, name=name, password_hash=passwords.hash(args.password), is_admin=is_admin)
    db.add(user)
    db.flush()
    return user


def find_user(db: Session, email: str) -> User | None:
    return db.exec(select(User).where(User.email == email.strip().lower())).first()


def as_caller(user: User) -> Caller:
    """For work done in a user's name outside a request."""
    return Caller(user.id, user.name, user.is_admin)


def user_with_password(db: Session, email: str, password: str) -> User | None:
    """Takes as long for an unknown address as for a wrong password."""
    user = find_user(db, email)
    matches = passwords.verify(password, (user and user.password_hash) or _decoy_hash())
    return user if matches and user and not user.disabled_at else None


@cache
def _decoy_hash() -> str:
    return passwords.hash(new_token())


def needs_setup(db: Session) -> bool:
    return db.exec(select(User.id).where(col(User.is_admin)).limit(1)).first() is None


def issue_setup_token(db: Session) -> str | None:
    """A token that creates the first admin, unless there is one already."""
    if not needs_setup(db):
        return None
    token = new_token()
    db.add(SetupLink(secret_hash=token_hash(token)))
    return token


def set_up(db: Session, args: Setup) -> User:
    lock(db, "setup")
    if not needs_setup(db) or not db.get(SetupLink, token_hash(args.token)):
        raise Forbidden("This setup link is not valid. Until there is an admin, each start of Scribe prints one.")
    db.exec(delete(SetupLink))
    return create_user(db, args, is_admin=True)
