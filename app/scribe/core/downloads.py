"""Replying with a file that is too large to hold in memory."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import IO

from starlette.responses import StreamingResponse

from scribe.core.settings import scratch_folder


def download(name: str, media_type: str, write: Callable[[IO[bytes]], object]) -> StreamingResponse:
    """The file is written whole first, so a failure is an error and never half a download."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=scratch_folder()))
        write(file)
        on_failure.pop_all()
    headers = {"content-length": str(file.tell()), "content-disposition": f'attachment; filename="{name}"'}

    def blocks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(2**20), b"")

    return StreamingResponse(blocks(), media_type=media_type, headers=headers)
