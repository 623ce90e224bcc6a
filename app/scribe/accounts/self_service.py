"""What users do to their own accounts."""

from sqlmodel import Session

from scribe.accounts import one_time_links
from scribe.accounts.mail import can_mail_links, queue_mail
from scribe.accounts.models import User
from scribe.accounts.schemas import EmailChange, PasswordChange, PasswordReset
from scribe.accounts.service import find_user, passwords, refuse_taken, set_password
from scribe.accounts.throttle import Throttle
from scribe.core.call import Call
from scribe.core.errors import Conflict, Forbidden

_guesses = Throttle("wrong passwords", 10)
_mails = Throttle("mails to this address", 5)
_reset_requests = Throttle("reset requests", 50)


def change_password(call: Call, args: PasswordChange) -> None:
    user = _confirmed(call, args.current_password)
    set_password(call.db, user, args.password, keep_session=call.user.browser_session_id)


def change_email(call: Call, args: EmailChange) -> User:
    """Where Scribe can send mail, an address is only taken up once its link has been opened."""
    user = _confirmed(call, args.current_password)
    if args.email != user.email:
        refuse_taken(call.db, args.email)
    if ask_to_verify(call.db, user, args.email):
        call.notices.append(f"Open the link that was sent to {args.email} to confirm it.")
    elif args.email != user.email:
        user.email, user.email_verified = args.email, False
    return user


def ask_to_verify(db: Session, user: User, email: str) -> bool:
    if not can_mail_links(db):
        return False
    _mails.count(email)
    link = one_time_links.absolute(db, one_time_links.issue(db, "verify", email, user_id=user.id))
    body = f"Open this link within a day to confirm your address:\n\n{link}\n\nIf you have no account there, do not."
    queue_mail(db, email, "Confirm your address for Scribe", body)
    return True


def verify_email(call: Call, token: str) -> User:
    """It takes the account's own session, or a stranger's click would vouch for whoever claimed their address."""
    link, user = one_time_links.redeem(call.db, "verify", token), call.db.get_one(User, call.user.id)
    if link.user_id != user.id:
        raise Forbidden(
            "This link belongs to another account. Sign in as that one, and open it again.", code="bad_link"
        )
    if link.email != user.email:
        refuse_taken(call.db, link.email)
    user.email, user.email_verified = link.email, True
    return user


def request_reset(call: Call, email: str) -> None:
    """Answers alike whether or not the address is known."""
    if not can_mail_links(call.db):
        raise Conflict("This Scribe sends no mail. Ask an admin to run `scribe user reset-password`.", code="mail")
    _reset_requests.count(call.http.client_address)
    _mails.count(email)
    if (user := find_user(call.db, email)) and not user.disabled_at:
        link = one_time_links.absolute(call.db, one_time_links.issue(call.db, "reset", email, user_id=user.id))
        body = f"Open this link within an hour to choose a new password:\n\n{link}\n\nIf you did not ask, ignore this."
        queue_mail(call.db, email, "Reset your Scribe password", body)


def reset_password(db: Session, args: PasswordReset) -> User:
    link = one_time_links.redeem(db, "reset", args.token)
    user = db.get_one(User, link.user_id)
    if user.disabled_at or user.email != link.email:
        raise Forbidden("This account has changed since the link was sent. Ask an admin.", code="bad_link")
    set_password(db, user, args.password)
    return user


def _confirmed(call: Call, password: str) -> User:
    """Someone who only signs in through the identity provider has no password to give."""
    user = call.db.get_one(User, call.user.id)
    _guesses.count(user.id)
    if user.password_hash and not passwords.verify(password, user.password_hash):
        raise Forbidden("current_password: is wrong.", code="wrong_password")
    _guesses.forgive(user.id)
    return user
