"""`scribe connect`."""

import getpass
import json
import os
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

from scribe.cli.remote import Connection, server
from scribe.core.errors import SetupError


def connect(*, url: str | None = None, allow_tools: bool | None = None) -> None:
    """Install the plugin into Claude Code, and save the URL and key for the client commands.

    The key is asked for, or taken from SCRIBE_API_KEY or standard input. Run it again to update the plugin.

    Args:
        url: Where Scribe runs. Defaults to SCRIBE_URL, the saved one, or this machine.
        allow_tools: Let Claude use Scribe's tools without asking each time, deletes excepted.
    """
    if url:
        os.environ["SCRIBE_URL"] = url
    known = Connection.configured()
    connection = Connection(known.url, os.environ.get("SCRIBE_API_KEY", "").strip() or _ask_for_key(known))
    with server(connection) as client:
        email = client.get("/api/auth/me").json()["email"]
        permissions = client.get("/api/connection").json()["permissions"]
    connection.save()
    print(f"Signed in to {connection.url} as {email}.")
    _install_plugin(connection)
    print("The plugin is installed. It takes effect in new Claude Code sessions.")
    if allow_tools is None and sys.stdin.isatty():
        allow_tools = input("Let Claude use Scribe's tools without asking, deletes excepted? [Y/n] ")[:1] not in (
            "n",
            "N",
        )
    if allow_tools:
        print(f"Scribe's tools are allowed in {_add_permissions(permissions)}.")
    else:
        print("Claude Code will ask before each of Scribe's tools. `scribe connect --allow-tools` changes that.")


def _ask_for_key(known: Connection) -> str:
    question = f"API key, from {known.url}/settings/mcp{' (Enter keeps the saved one)' if known.api_key else ''}: "
    return (getpass.getpass(question) if sys.stdin.isatty() else sys.stdin.readline()).strip() or known.api_key


def _install_plugin(connection: Connection) -> None:
    program = shutil.which("claude")
    if program is None:
        raise SetupError(
            "The connection is saved, but `claude` is not on PATH: install Claude Code, and run this again."
        )

    def plugin(*words: str, stdin: str = "", check: bool = True) -> None:
        result = subprocess.run([program, "plugin", *words], input=stdin, capture_output=True, text=True, check=False)
        if check and result.returncode:
            raise SetupError(f"`claude plugin {words[0]}` failed: {' '.join((result.stderr or result.stdout).split())}")

    plugin("marketplace", "remove", "scribe", check=False)  # an earlier copy may be older, or another server's
    plugin("install", "scribe", "--marketplace", f"{connection.url}/plugin.git")
    plugin("configure", "scribe@scribe", "--values-stdin", stdin=json.dumps(asdict(connection)))


def _add_permissions(wanted: dict[str, list[str]]) -> Path:
    file = (Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude") / "settings.json").resolve()
    settings = json.loads(file.read_bytes())  # installing the plugin has just written it
    permissions = settings.setdefault("permissions", {})
    for verdict, rules in wanted.items():
        permissions[verdict] = list(dict.fromkeys([*permissions.get(verdict, []), *rules]))
    draft = file.with_suffix(".scribe")
    shutil.copy(file, draft)  # for its mode
    draft.write_text(json.dumps(settings, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
    draft.replace(file)
    return file
