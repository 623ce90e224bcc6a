"""`scribe service`, with stand-ins as the only programs on PATH."""

import plistlib
import shlex
import subprocess
import sys

import pytest

STAND_IN = """#!/bin/sh
echo "$*" >> "$HOME/calls"
read -r state < "$HOME/state"
case $* in
  *restart* | bootstrap*) echo up > "$HOME/state" ;;
  *disable* | bootout*) echo down > "$HOME/state" ;;
  *is-active*) [ "$state" = up ] && echo active ;;
  print*) [ "$state" = up ] && echo 'state = running' ;;
esac
"""
DATABASE_URL = 'postgresql://me:p%40ss "w$rd@db/scribe'
SERVE = [sys.executable, "-m", "scribe", "serve", "--host", "127.0.0.1", "--port", "9000"]


def service(home, *words):
    environment = {"HOME": str(home), "PATH": str(home), "SCRIBE_HOME": "my data", "SCRIBE_API_KEY": "fmcp_private"}
    command = [sys.executable, "-m", "scribe", "service", *words]
    environment["SCRIBE_DATABASE_URL"] = DATABASE_URL
    return subprocess.run(command, env=environment, cwd=home, capture_output=True, text=True)


def read_unit(file):
    lines = [line.partition("=") for line in file.read_text().splitlines()]
    words = [(name, [word % () for word in shlex.split(value)]) for name, _, value in lines]
    return dict(words)["ExecStart"], dict(value[0].split("=", 1) for name, value in words if name == "Environment")


def read_plist(file):
    job = plistlib.loads(file.read_bytes())
    return job["ProgramArguments"], job["EnvironmentVariables"]


@pytest.mark.parametrize(
    ("program", "path", "read", "enabling"),
    [
        ("systemctl", ".config/systemd/user/scribe.service", read_unit, "--user enable scribe.service"),
        ("launchctl", "Library/LaunchAgents/local.scribe.plist", read_plist, "bootstrap gui/"),
    ],
)
def test_install_status_and_uninstall(tmp_path, program, path, read, enabling):
    (tmp_path / program).write_text(STAND_IN)
    (tmp_path / program).chmod(0o755)
    file = tmp_path / path
    assert service(tmp_path, "install", "--port", "9000").returncode == 0
    command, environment = read(file)
    assert command == SERVE
    assert environment["SCRIBE_HOME"] == str(tmp_path / "my data")
    assert environment["SCRIBE_DATABASE_URL"] == DATABASE_URL
    assert "SCRIBE_API_KEY" not in environment
    assert file.stat().st_mode & 0o777 == 0o600
    assert enabling in (tmp_path / "calls").read_text()
    assert service(tmp_path, "status").returncode == 0

    assert service(tmp_path, "uninstall").returncode == 0
    assert (file.exists(), (tmp_path / "state").read_text()) == (False, "down\n")
    assert "not installed" in service(tmp_path, "status").stderr


def test_a_machine_with_neither_is_told_so(tmp_path):
    assert "neither systemd nor launchd" in service(tmp_path, "install").stderr
