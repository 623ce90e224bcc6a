"""The `scribe` command. Each subcommand imports what it needs when it runs, which keeps `--help` quick."""

import sys

from cyclopts import App

from scribe.cli import accounts, backup, bridge, connect, demo, doctor, scan, search, server, service, transfer
from scribe.core.errors import ScribeError

app = App(name="scribe", help="Self-hosted memory for Claude Code.", help_format="plaintext")
app.command(server.serve)
app.command(server.worker)
app.command(connect.connect)
app.command(doctor.doctor)
app.command(search.search)
app.command(bridge.mcp)
app.command(demo.demo)
app.command(service.service)
app.command(scan.scan)
app.command(backup.backup)
app.command(backup.restore)
app.command(transfer.import_path, name="import")
app.command(transfer.export)
app.command(accounts.user)
app.command(accounts.key)


def main() -> None:
    try:
        app()
    except ScribeError as error:
        sys.exit(f"scribe: {error}")
