"""Finding `[[Title]]`, `[[Title|text]]` and `[[#123]]` in Markdown, outside code."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.token import Token

from scribe.core.schemas import MAX_ID

_MOST_LINKS = 10_000
_CODE_SPAN_OR_LINK = re.compile(r"\\.|(`++).+?(?<!`)\1(?!`)|`+|\[\[(?P<link>[^\[\]\n]{1,1000})]]", re.DOTALL)
_blocks = MarkdownIt("commonmark")
_blocks.core.ruler.disable("inline")  # much the slower half, and not needed


def blocks(markdown: str) -> list[Token]:
    return _blocks.parse(markdown)


def prose(markdown: str) -> str:
    """The text outside code and wikilinks."""
    return "\n".join(_CODE_SPAN_OR_LINK.sub("_", block.content) for block in blocks(markdown) if block.type == "inline")


def wikilinks(markdown: str) -> list[str]:
    """What each link points at, as written, once each."""
    if "[[" not in markdown:
        return []
    links = (
        " ".join(re.split(r"\\?\|", match["link"])[0].split())
        for block in blocks(markdown)
        if block.type == "inline"
        for match in _CODE_SPAN_OR_LINK.finditer(block.content)
        if match["link"]
    )
    return list(dict.fromkeys(link for link in links if 0 < len(link) <= 500))[:_MOST_LINKS]


def renumber(markdown: str, new_id: Callable[[int], int]) -> str:
    """With another id in each `[[#id]]` that is a link."""

    def rewritten(match: re.Match[str]) -> str:
        old = re.match(r"\s*#([0-9]{1,9})\s*(?:$|\\?\|)", match["link"] or "")
        return match[0].replace(f"#{old[1]}", f"#{new_id(int(old[1]))}", 1) if old else match[0]

    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|$)", markdown)
    for start, end in [
        block.map for block in reversed(_blocks.parse(markdown)) if block.type == "inline" and block.map
    ]:
        lines[start:end] = [_CODE_SPAN_OR_LINK.sub(rewritten, "".join(lines[start:end]))]
    return "".join(lines)


def linked_id(written: str) -> int | None:
    return int(written[1:]) if re.fullmatch(r"#[0-9]{1,10}", written) and int(written[1:]) <= MAX_ID else None


def bare_title(written: str) -> str:
    """`Folder/Title#Heading` may also mean `Title`. In lower case."""
    return written.partition("#")[0].rpartition("/")[2].removesuffix(".md").strip().lower()
