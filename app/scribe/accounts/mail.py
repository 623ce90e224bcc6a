"""The instance's mail server, and the queue in front of it."""

from typing import Annotated

from pydantic import Field
from sqlmodel import Session

from scribe.accounts.models import User
from scribe.accounts.schemas import Email
from scribe.core.call import Call
from scribe.core.errors import Conflict
from scribe.core.mail import Security, Smtp, send_mail
from scribe.core.operations import Router
from scribe.core.schemas import Done, Reply
from scribe.core.secrets import seal, unseal
from scribe.options import service as options
from scribe.options.instance import instance_options
from scribe.options.schemas import Options

router = Router("mail")

Setting = Annotated[str, Field(max_length=1000)]


class MailOptions(Options):
    section = "mail"

    host: Setting = ""
    """Empty turns mail off."""
    port: int = Field(default=587, ge=1, le=65535)
    """Usually 587 for `starttls`, and 465 for `tls`."""
    security: Security = "starttls"
    """`starttls`, `tls` or `none`."""
    sender: Email = "scribe@localhost"
    """The address that mail comes from."""
    username: Setting = ""
    """Empty sends without signing in."""
    password: Annotated[str, Field(max_length=4000)] = ""
    """Stored sealed, and never returned."""


class MailSettings(Reply):
    host: str
    port: int
    security: Security
    sender: str
    username: str
    has_password: bool


@router("GET /api/settings/mail", "admin")
def get_mail_settings(call: Call) -> MailSettings:
    """The SMTP server."""
    stored = _stored(call.db)
    return MailSettings(**stored.model_dump(), has_password=bool(stored.password))


@router("PATCH /api/settings/mail", "admin")
def update_mail_settings(call: Call, args: MailOptions) -> MailSettings:
    """Change the settings that are named. Another host needs its password given again."""
    if args.password or ("host" in args.model_fields_set and args.host != _stored(call.db).host):
        args.password = args.password and seal(args.password[:1000])
    options.change(call.db, args, options.INSTANCE)
    return get_mail_settings(call)


@router("POST /api/settings/mail/test", "admin")
def send_test_mail(call: Call) -> Done:
    """Send a mail to the caller at once, and report what the server said."""
    send_mail(_smtp(call.db), call.db.get_one(User, call.user.id).email, "Test mail", "Scribe can send mail.")
    return Done()


@router.job(retries=7)
def deliver(db: Session, to: str, subject: str, body: str) -> None:
    send_mail(_smtp(db), to, unseal(subject), unseal(body))


def can_mail_links(db: Session) -> bool:
    return bool(_stored(db).host and instance_options(db).public_url)


def queue_mail(db: Session, to: str, subject: str, body: str) -> None:
    """Does nothing without a mail server. The text is sealed, since the queue's arguments reach the log."""
    if _stored(db).host:
        deliver.enqueue(db, to=to, subject=seal(subject), body=seal(body))


def _stored(db: Session) -> MailOptions:
    return options.read(db, MailOptions, options.INSTANCE)


def _smtp(db: Session) -> Smtp:
    stored = _stored(db)
    if not stored.host:
        raise Conflict("No mail server is set. An admin can add one under Settings → Config.", code="mail")
    return Smtp(**stored.model_dump(exclude={"password"}), password=stored.password and unseal(stored.password))
