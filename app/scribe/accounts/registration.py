"""The ways in which an account comes to be."""

from sqlmodel import Session, col, delete, select

from scribe.accounts import one_time_links
from scribe.accounts.models import OneTimeLink, User
from scribe.accounts.schemas import InviteAcceptance, Setup, UserCreate
from scribe.accounts.self_service import ask_to_verify
from scribe.accounts.service import create_user
from scribe.accounts.throttle import Throttle
from scribe.core.call import Call
from scribe.core.database import lock
from scribe.core.errors import Forbidden
from scribe.options import service as options
from scribe.options.schemas import Options

_registrations = Throttle("new accounts from this address", 20)


class RegistrationOptions(Options):
    section = "registration"

    is_open: bool = False
    """Whether anyone who can reach Scribe, or sign in at its identity provider, may make an account."""


def needs_setup(db: Session) -> bool:
    return db.exec(select(User.id).where(col(User.is_admin)).limit(1)).first() is None


def is_open(db: Session) -> bool:
    return options.read(db, RegistrationOptions, options.INSTANCE).is_open


def setup_path(db: Session) -> str | None:
    """A link that creates the first admin, unless there is one already."""
    return one_time_links.issue(db, "setup") if needs_setup(db) else None


def set_up(db: Session, args: Setup) -> User:
    lock(db, "setup")
    one_time_links.redeem(db, "setup", args.token)
    if not needs_setup(db):
        raise Forbidden("This instance has an admin already. Sign in, or ask for an invite.", code="bad_link")
    db.exec(delete(OneTimeLink).filter_by(purpose="setup"))
    return create_user(db, args, is_admin=True)


def register(call: Call, args: UserCreate) -> User:
    if not is_open(call.db):
        raise Forbidden("Registration is closed. Ask an admin for an invite.", code="registration_closed")
    _registrations.count(call.http.client_address)
    user = create_user(call.db, args)
    user.email_verified = False
    ask_to_verify(call.db, user, user.email)
    return user


def accept_invite(db: Session, args: InviteAcceptance) -> User:
    invite = one_time_links.redeem(db, "invite", args.token)
    account = UserCreate(email=invite.email, password=args.password, name=args.name)
    return create_user(db, account, is_admin=invite.is_admin)
