"""How systemd and launchd each define, start and stop a user's service."""

import json
import os
import plistlib
import shlex
import shutil
import subprocess
import time
from pathlib import Path

import platformdirs

from scribe.core.errors import SetupError

_STOP_SECONDS = 45
_UNIT = """\
[Unit]
Description=Scribe, memory for Claude Code

[Service]
ExecStart={command}
{environment}
Restart=on-failure
RestartSec=5
# Scribe stops its own PostgreSQL, once it has finished with it.
KillMode=mixed

[Install]
WantedBy=default.target
"""


class Systemd:
    name = "scribe.service"
    log_command = f"journalctl --user --unit {name}"

    def __init__(self) -> None:
        self.file = platformdirs.user_config_path("systemd") / "user" / self.name

    def definition(self, command: list[str], environment: dict[str, str]) -> bytes:
        def quoted(word: str) -> str:
            return json.dumps(word, ensure_ascii=False).replace("%", "%%")

        return _UNIT.format(
            command=" ".join(map(quoted, command)),
            environment="\n".join(f"Environment={quoted(f'{name}={value}')}" for name, value in environment.items()),
        ).encode()

    def start(self) -> None:
        _run("systemctl", "--user", "daemon-reload")
        _run("systemctl", "--user", "enable", self.name)
        _run("systemctl", "--user", "restart", self.name)

    def is_running(self) -> bool:
        return _run("systemctl", "--user", "is-active", self.name, check=False).strip() == "active"

    def remove(self) -> None:
        _run("systemctl", "--user", "disable", "--now", self.name)
        self.file.unlink()
        _run("systemctl", "--user", "daemon-reload")


class Launchd:
    name = "local.scribe"

    def __init__(self) -> None:
        self.file = Path.home() / f"Library/LaunchAgents/{self.name}.plist"
        self._log = Path.home() / "Library/Logs/scribe.log"
        self._domain = f"gui/{os.getuid()}"
        self.log_command = shlex.join(["tail", str(self._log)])

    def definition(self, command: list[str], environment: dict[str, str]) -> bytes:
        return plistlib.dumps(
            {
                "Label": self.name,
                "ProgramArguments": command,
                "EnvironmentVariables": environment,
                "RunAtLoad": True,
                "KeepAlive": {"SuccessfulExit": False},
                "ExitTimeOut": _STOP_SECONDS,
                "StandardOutPath": str(self._log),
                "StandardErrorPath": str(self._log),
            }
        )

    def start(self) -> None:
        self._unload()
        self._log.parent.mkdir(parents=True, exist_ok=True)
        _run("launchctl", "bootstrap", self._domain, str(self.file))

    def is_running(self) -> bool:
        return "state = running" in self._description()

    def remove(self) -> None:
        self._unload()
        self.file.unlink()

    def _description(self) -> str:
        """Empty unless the service is loaded."""
        return _run("launchctl", "print", f"{self._domain}/{self.name}", check=False)

    def _unload(self) -> None:
        _run("launchctl", "bootout", f"{self._domain}/{self.name}", check=False)
        deadline = time.monotonic() + _STOP_SECONDS  # bootout returns before the service has gone
        while self._description() and time.monotonic() < deadline:
            time.sleep(0.2)


def service_manager() -> Systemd | Launchd:
    if shutil.which("launchctl"):
        return Launchd()
    if shutil.which("systemctl"):
        return Systemd()
    raise SetupError("This machine has neither systemd nor launchd: have its own init system run `scribe serve`.")


def _run(*command: str, check: bool = True) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if check and result.returncode:
        raise SetupError(f"`{shlex.join(command)}` failed: {' '.join(result.stderr.split())}")
    return result.stdout
