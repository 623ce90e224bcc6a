"""Builds the web app into a wheel or a source archive."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebAppBuild(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        from_source_archive = (root / "PKG-INFO").exists()  # which holds the build already
        if version == "editable" or from_source_archive:
            return
        if not (npm := shutil.which("npm")):
            raise RuntimeError("Building Scribe's web app needs Node 26 or later, with npm on PATH.")
        if not (root / "web/node_modules").exists():
            subprocess.run([npm, "ci", "--ignore-scripts", "--include=dev"], cwd=root / "web", check=True)
        subprocess.run([npm, "run", "build"], cwd=root / "web", check=True)
