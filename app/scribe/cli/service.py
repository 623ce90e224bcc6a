"""`scribe service`: a personal server that runs from login."""

import os
import sys

from cyclopts import App

from scribe.cli.server import Port

service = App(name="service", help="Keep a personal server running from login, under systemd or launchd.")

_CLIENT_VARIABLES = ("SCRIBE_URL", "SCRIBE_API_KEY")


@service.command
def install(*, host: str = "127.0.0.1", port: Port = 8080) -> None:
    """Start the server now and at each login, with this shell's SCRIBE_ variables. Run it again to change them.

    Args:
        host: The address to listen on.
        port: The port to listen on.
    """
    from scribe.cli.service_managers import service_manager
    from scribe.core.settings import settings

    manager = service_manager()
    chosen = {
        name: value
        for name, value in os.environ.items()
        if name.startswith("SCRIBE_") and name not in _CLIENT_VARIABLES
    }
    # The manager has neither this shell's folder nor its XDG variables, and must find the same data.
    folders = {f"SCRIBE_{name.upper()}": str(value) for name, value in settings() if isinstance(value, os.PathLike)}
    command = [sys.executable, "-m", "scribe", "serve", "--host", host, "--port", str(port)]
    manager.file.parent.mkdir(parents=True, exist_ok=True)
    manager.file.touch(0o600)  # the variables may hold passwords
    manager.file.write_bytes(manager.definition(command, chosen | folders))
    manager.start()
    print(f"Wrote {manager.file}. Scribe is starting on port {port}.")
    print(f"Its log, with the link for the first admin: {manager.log_command}")


@service.command
def status() -> None:
    """Say whether the service is installed and running. The exit status is 1 unless it is."""
    from scribe.cli.service_managers import service_manager

    manager = service_manager()
    if not manager.file.exists():
        sys.exit("The service is not installed: run `scribe service install`.")
    if not manager.is_running():
        sys.exit(f"The service is installed, but not running. Its log: {manager.log_command}")
    print(f"The service is running. Its log: {manager.log_command}")


@service.command
def uninstall() -> None:
    """Stop the server, and no longer start it at login. Your data stays."""
    from scribe.cli.service_managers import service_manager

    manager = service_manager()
    if not manager.file.exists():
        print("The service is not installed.")
        return
    manager.remove()
    print("The service is removed. Your data stays.")
