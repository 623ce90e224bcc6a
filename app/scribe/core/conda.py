"""Installing programs from conda-forge."""

import asyncio
import os
import sys
from pathlib import Path

from scribe.core.errors import SetupError


def install(specs: list[str], prefix: Path, cache: Path) -> Path:
    """Install the packages under `prefix` unless that is done, and return the folder of their programs."""
    finished = prefix / ".installed"
    if not finished.exists():
        print(f"Installing {', '.join(specs)} from conda-forge into {prefix}", file=sys.stderr)
        umask = os.umask(0o022)  # another account may have to run them
        try:
            asyncio.run(_download(specs, prefix, cache))
        except Exception as error:  # rattler's errors share no base class
            cause = str(error).strip().splitlines()[0].rstrip(".")
            raise SetupError(f"Could not download {specs[0]} from conda-forge ({cause}): check the network.") from None
        finally:
            os.umask(umask)
        finished.touch()
    return prefix / "bin"


async def _download(specs: list[str], prefix: Path, cache: Path) -> None:
    import rattler  # large, and needed once

    gateway = rattler.Gateway(cache_dir=cache / "repodata", show_progress=True)
    packages = await rattler.solve(
        ["conda-forge"], specs, gateway=gateway, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, target_prefix=prefix, cache_dir=cache / "packages", show_progress=True)
