"""DTCG resolver documents, which say how several files make up each theme."""

from collections.abc import Iterator
from functools import reduce
from pathlib import PurePosixPath
from typing import Any

from scribe.core.errors import Invalid
from scribe.design_systems.drafts import Omissions
from scribe.design_systems.dtcg import Node, at_pointer, merge
from scribe.design_systems.schemas import Mode

_MOST_SOURCES = 2000


class Resolver:
    def __init__(self, resolver: Node, files: dict[str, Node], omissions: Omissions) -> None:
        self.unused = set(files)
        self._resolver, self._files, self._omissions, self._sources_left = resolver, files, omissions, _MOST_SOURCES

    def document(self, mode: Mode) -> Node:
        return reduce(merge, self._sources(self._resolver["resolutionOrder"], mode), {})

    def _sources(self, entry: Any, mode: Mode) -> Iterator[Node]:
        self._sources_left -= 1
        if self._sources_left < 0:
            raise Invalid(f"files: the resolver names more than {_MOST_SOURCES:,} sources, or has a cycle.")
        match entry:
            case list():
                for each in entry:
                    yield from self._sources(each, mode)
            case {"$ref": str(reference)}:
                yield from self._sources(self._follow(reference), mode)
            case {"sources": list(sources)}:
                yield from self._sources(sources, mode)
            case {"contexts": dict(contexts)} if contexts and all(isinstance(each, list) for each in contexts.values()):
                default = entry["default"] if entry.get("default") in list(contexts) else next(iter(contexts))
                for name in contexts.keys() - {"light", "dark", default}:
                    self._omissions.add(
                        name, "Left out: of a resolver's contexts, only light, dark and defaults are kept."
                    )
                yield from self._sources(contexts.get(mode, contexts[default]), mode)
            case dict():
                yield entry
            case _:
                self._omissions.add(str(entry), "Left out: it is no set, modifier or source.")

    def _follow(self, reference: str) -> Any:
        path, _, pointer = reference.partition("#")
        document = self._resolver
        if path:
            wanted = PurePosixPath(path).parts
            name = max(self._files, key=lambda name: _shared_ending(name, wanted), default="")
            if not _shared_ending(name, wanted):
                self._omissions.add(path, "Left out: the resolver names this file, which was not given.")
                return {}
            self.unused.discard(name)
            document = self._files[name]
        try:
            return at_pointer(document, pointer)
        except ValueError as error:
            raise Invalid(f"files: in the resolver, {error}.") from None


def _shared_ending(name: str, wanted: tuple[str, ...]) -> int:
    """A browser gives a file's name with none of its folders, or with more than the resolver does."""
    pairs = list(zip(reversed(PurePosixPath(name).parts), reversed(wanted), strict=False))
    return len(pairs) if all(given == step or step == ".." for given, step in pairs) else 0
