"""The languages that Scribe parses, and which of their syntax nodes are definitions."""

from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Literal

Sort = Literal["function", "method", "class", "component", "css_rule"]


@dataclass(frozen=True)
class Language:
    name: str
    """As ast-grep knows it."""
    family: str
    """Code can be reused between the languages of one family."""
    spellings: str
    """Its file extensions, and what else people call it."""
    functions: str = ""
    classes: str = ""
    scopes: str = ""
    """Nodes that are no definitions, but lend their name to those inside."""
    sorts: dict[str, Sort] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        sorts = dict.fromkeys(self.functions.split(), "function") | dict.fromkeys(self.classes.split(), "class")
        object.__setattr__(self, "sorts", sorts)


_JAVASCRIPT = Language(
    "javascript",
    "javascript",
    "js jsx mjs cjs",
    "function_declaration generator_function_declaration method_definition",
    "class_declaration abstract_class_declaration",
)
LANGUAGES = (
    Language("python", "python", "py pyi", "function_definition", "class_definition"),
    _JAVASCRIPT,
    replace(_JAVASCRIPT, name="typescript", spellings="ts mts cts"),
    replace(_JAVASCRIPT, name="tsx", spellings="tsx"),
    Language("go", "go", "go golang", "function_declaration method_declaration", "type_spec"),
    Language("rust", "rust", "rs", "function_item", "struct_item enum_item trait_item", "impl_item"),
    Language(
        "java",
        "jvm",
        "java",
        "method_declaration constructor_declaration",
        "class_declaration interface_declaration enum_declaration record_declaration",
    ),
    Language("kotlin", "jvm", "kt kts", "function_declaration", "class_declaration object_declaration"),
    Language(
        "csharp",
        "csharp",
        "cs c#",
        "method_declaration constructor_declaration local_function_statement",
        "class_declaration interface_declaration struct_declaration record_declaration",
    ),
    Language("css", "css", "css", "rule_set keyframes_statement"),
)

_BY_SPELLING = {word: language for language in LANGUAGES for word in (language.name, *language.spellings.split())}


def language_named(name: str) -> Language | None:
    return _BY_SPELLING.get(name.strip().lower())


def language_of(path: str) -> Language | None:
    return language_named(PurePosixPath(path).suffix[1:])
