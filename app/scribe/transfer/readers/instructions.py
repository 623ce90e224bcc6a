"""CLAUDE.md, AGENTS.md and rule folders. A section that tells an agent what to do is a rule, and any other a note."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from scribe.transfer import layout
from scribe.transfer.drafts import Draft, Skipped
from scribe.transfer.front_matter import as_list
from scribe.transfer.readers.quoted_cues import MOST_CUES, globs, quoted_commands, quoted_globs
from scribe.transfer.readers.sections import sections
from scribe.transfer.uploads import File

_DIRECTIVE = re.compile(
    r"\b(?:must|never|always|should|do not|don['’]t|avoid|prefer|make sure|ensure|required?|forbidden)\b"  # noqa: RUF001
    r"|(?:^|[.:] )[ \t>*_\d.-]{0,12}(?:use|run|keep|write|add|follow|no|only|check|put|name|update|include)\b",
    re.IGNORECASE | re.MULTILINE,
)
_ONLY_INCLUDES = re.compile(r"(@\S+\s+)*@\S+")
_AGENT_FOLDER = re.compile(r"(^|/)\.(claude|cursor)(/.*)?$")


def read_instructions(file: File, front_matter: dict[str, Any], body: str, subpath: str) -> Iterator[Draft | Skipped]:
    if _ONLY_INCLUDES.fullmatch(body.strip()):
        yield Skipped(file.path, f"It only includes {', '.join(body.split())}.")
        return
    if not body.strip() and not front_matter.get("description"):
        yield Skipped(file.path, "It is empty.")
        return
    properties = {key: value for key, value in front_matter.items() if value is not None}
    description = " ".join(map(str, as_list(properties.get("description"))))
    folder = _AGENT_FOLDER.sub("", posixpath.dirname(posixpath.join(subpath, file.path)))
    written = [str(glob) for key in ("paths", "globs") for glob in as_list(properties.get(key))]
    scope = [_within(folder, glob) for glob in globs(glob.strip("[]") if "," in glob else glob for glob in written)]
    scope = scope or [f"{folder}/**"] * bool(folder)
    remarks = ["Its globs cannot be used as cues, and are kept as a property."] * bool(written and not scope)
    is_rule_file = layout.is_rule_file(file.path)
    file_title = posixpath.splitext(posixpath.basename(file.path))[0] if is_rule_file else file.path
    seen = Counter[str]()
    for section in sections(body if body.strip() else description):
        title = " / ".join(section.headings) or file_title
        seen[title] += 1
        text = "\n\n".join([*section.headings[-1:], section.text])
        commands, paths = quoted_commands(text), (scope or quoted_globs(text))[:MOST_CUES]
        is_rule = is_rule_file or commands or _DIRECTIVE.search(text)
        cues = {"when_to_apply": description[:4000], "commands": commands, "writes": [{"path": path} for path in paths]}
        yield Draft(
            format="instructions",
            label=f"{file.path}: {section.headings[-1]}" if section.headings else file.path,
            key=f"{file.path}#{title}#{seen[title]}",
            kind="rule" if is_rule else "note",
            fields={"title": title, "body": section.text} | (cues if is_rule else {}),
            properties=properties | ({"paths": scope} if scope else {}),
            remarks=remarks,
        )


def _within(folder: str, glob: str) -> str:
    if not folder or glob.startswith(f"{folder}/"):
        return glob
    return f"{folder}/{glob.lstrip('/')}" if "/" in glob else f"{folder}/**/{glob}"
