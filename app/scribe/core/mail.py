"""Sending one plain-text mail."""

import smtplib
import ssl
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from typing import Literal

from scribe.core.errors import Conflict

Security = Literal["starttls", "tls", "none"]

_TIMEOUT_SECONDS = 15


@dataclass(frozen=True)
class Smtp:
    host: str
    port: int
    security: Security
    sender: str
    username: str = ""
    password: str = field(default="", repr=False)


def send_mail(smtp: Smtp, to: str, subject: str, body: str) -> None:
    message = EmailMessage()
    message["From"], message["To"] = f"Scribe <{smtp.sender}>", to
    # A line break would start another header, and `=?` an encoded word that may hold one.
    message["Subject"] = " ".join(subject.split()).replace("=?", "= ?")
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=smtp.sender.partition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(body, cte="quoted-printable")
    try:
        with _connect(smtp) as connection:
            if smtp.security == "starttls":
                connection.starttls(context=ssl.create_default_context())
            if smtp.username:
                connection.login(smtp.username, smtp.password)
            connection.send_message(message, smtp.sender, [to])
    except (OSError, UnicodeError) as error:
        raise Conflict(f"The mail server {smtp.host}:{smtp.port} did not take the mail: {error}", code="mail") from None


def _connect(smtp: Smtp) -> smtplib.SMTP:
    if smtp.security == "tls":
        return smtplib.SMTP_SSL(smtp.host, smtp.port, timeout=_TIMEOUT_SECONDS, context=ssl.create_default_context())
    return smtplib.SMTP(smtp.host, smtp.port, timeout=_TIMEOUT_SECONDS)
