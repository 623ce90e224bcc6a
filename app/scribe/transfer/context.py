"""What one import knows as it goes."""

import posixpath
from dataclasses import dataclass, field
from functools import partial

from scribe.core.call import Call
from scribe.projects.remotes import repository_identity
from scribe.transfer import origins
from scribe.transfer.drafts import Draft, Name
from scribe.transfer.link_text import renumbered
from scribe.transfer.schemas import ImportRequest

_RANKS = 3
"""A link means a path before a file name, that before a title, and that before an alias."""


@dataclass
class Context:
    args: ImportRequest
    repository_project_id: int | None = None
    ids: dict[tuple[str, Name], int] = field(default_factory=dict)
    _link_targets: dict[str, tuple[int, int]] = field(default_factory=dict)

    def target_project(self, draft: Draft) -> int | None:
        is_of_repository = draft.format == "instructions" or draft.label.startswith(".beads/")
        return self.args.project_id or (self.repository_project_id if is_of_repository else None)

    def identity(self, draft: Draft) -> str:
        args = self.args
        if draft.is_key_universal:
            return draft.key
        folder = posixpath.join(repository_identity(args.remote) or "", args.subpath) if args.remote else args.source
        return posixpath.join(folder or args.name, draft.key)

    def remember(self, draft: Draft, record_id: int) -> None:
        if draft.name:
            self.ids[draft.namespace, draft.name] = record_id
        if draft.format == "markdown":
            for rank, name in enumerate(draft.link_names):
                target = (min(rank, _RANKS), record_id)
                self._link_targets[name] = min(target, self._link_targets.get(name, target))

    def has_containers_of(self, draft: Draft) -> bool:
        return all((draft.namespace, name) in self.ids for name in draft.containers().values())

    def id_of(self, call: Call, draft: Draft, name: Name) -> int | None:
        if draft.format == "markdown":
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(draft.key).lower(), name))
            known = (self._link_targets.get(way) for way in (beside, name, posixpath.basename(name)))
            return next((target[1] for target in known if target), None)
        if (record_id := self.ids.get((draft.namespace, name))) or not draft.id_prefix:
            return record_id
        found = origins.earlier(call, self.args.project_id, name)  # part of an export, of which more came before
        return found[1].id if found and not found[1].deleted_at else None

    def new_id(self, call: Call, draft: Draft, exported_id: int) -> int | None:
        return self.id_of(call, draft, f"{draft.id_prefix}{exported_id}")

    def renumbered(self, call: Call, draft: Draft, text: str) -> str:
        return renumbered(text, partial(self.new_id, call, draft)) if draft.id_prefix else text
