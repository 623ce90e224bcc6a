"""`scribe user` and `scribe key`. They use the database directly, so the server need not be running."""

import getpass
import sys
from typing import Annotated, Literal

from cyclopts import App, Parameter

from scribe.cli.local import transaction
from scribe.core.errors import NotFound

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

    password = sys.stdin.readline().rstrip("\r\n") if password_stdin else getpass.getpass()
    args = validate(UserCreate, {"email": email, "password": password, "name": name})
    with transaction() as db:
        service.create_user(db, args, is_admin=admin)
    print(f"Created {args.email}.", file=sys.stderr)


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
    with transaction() as db:
        owner = service.find_user(db, email)
        if owner is None:
            raise NotFound(f"There is no user with the address {email}. `scribe user create` adds one.")
        created = keys.create_key(db, owner.id, args)
    print(created.key)
