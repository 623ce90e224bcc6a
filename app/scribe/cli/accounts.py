"""`scribe user` and `scribe key`. They use the database directly, so the server need not be running."""

import getpass
import sys
from typing import Annotated, Literal

from cyclopts import App, Parameter

from scribe.cli.local import transaction

Flag = Annotated[bool, Parameter(negative=())]

user = App(name="user", help="Manage users.")
key = App(name="key", help="Manage API keys.")


@user.command(name="create")
def create_user(email: str, /, *, admin: Flag = False, name: str | None = None, password_stdin: Flag = False) -> None:
    """Add a user.

    Args:
        email: The address that they sign in with.
        admin: Make them an admin.
        name: The name that others see.
        password_stdin: Read the password from standard input instead of asking for it.
    """
    from scribe.accounts import service
    from scribe.accounts.schemas import UserCreate
    from scribe.core.validation import validate

    password = _read_password(password_stdin)
    args = validate(UserCreate, {"email": email, "password": password, "name": name})
    with transaction(audit="create_user", detail=f"email={args.email} is_admin={admin}") as db:
        service.create_user(db, args, is_admin=admin)
    print(f"Created {args.email}.", file=sys.stderr)


@user.command(name="reset-password")
def reset_password(email: str, /, *, password_stdin: Flag = False) -> None:
    """Give a user a new password, and end their sessions.

    Args:
        email: The address that they sign in with.
        password_stdin: Read the password from standard input instead of asking for it.
    """
    from scribe.accounts import service
    from scribe.accounts.schemas import PasswordChange
    from scribe.core.validation import validate

    args = validate(PasswordChange, {"password": _read_password(password_stdin)})
    with transaction(audit="reset_password", detail=f"email={email}") as db:
        service.set_password(db, service.require_user(db, email), args.password)
    print(f"Changed the password of {email}.", file=sys.stderr)


@key.command(name="create")
def create_key(email: str, /, *, name: str, scope: Literal["read", "write"] = "write") -> None:
    """Make an API key, and print it.

    Args:
        email: The user that it acts as.
        name: What it is for.
        scope: Whether it may change records.
    """
    from scribe.accounts import keys, service
    from scribe.accounts.schemas import KeyCreate
    from scribe.core.validation import validate

    args = validate(KeyCreate, {"name": name, "scope": scope})
    with transaction(audit="create_api_key", detail=f"email={email} scope={scope}") as db:
        created = keys.create_key(db, service.require_user(db, email).id, args)
    print(created.key)


def _read_password(from_stdin: bool) -> str:
    return sys.stdin.readline().rstrip("\r\n") if from_stdin else getpass.getpass()
