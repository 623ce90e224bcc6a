"""The functions, methods, classes, components and CSS rules in a piece of code."""

import hashlib
import re
import textwrap
from dataclasses import dataclass
from functools import cached_property

from ast_grep_py import SgNode, SgRoot

from scribe.syntax.languages import Language, Sort
from scribe.syntax.tokens import tree_tokens

# JavaScript also defines by giving a function or a class to a name. Each node's fields for the two:
_BINDINGS = {
    "variable_declarator": ("name", "value"),
    "public_field_definition": ("name", "value"),
    "field_definition": ("property", "value"),
    "assignment_expression": ("left", "right"),
    "pair": ("key", "value"),
}
_FUNCTION_VALUES = {"arrow_function", "function_expression", "generator_function"}
_COMPONENT_WRAPPER = re.compile(r"(?:React\.)?(?:memo|forwardRef)\b")
_DECLARATIONS = {
    "decorated_definition",
    "export_statement",
    "lexical_declaration",
    "variable_declaration",
    "type_declaration",
}
_KOTLIN_NAMES = {"simple_identifier", "type_identifier"}
_LONGEST_NAME = 300


@dataclass(frozen=True)
class Definition:
    sort: Sort
    name: str
    symbol: str
    """The name after those of its classes, such as `Cart.total`."""
    node: SgNode
    statement: SgNode
    """The node together with its `export`, `const` or decorators."""

    @property
    def lines(self) -> tuple[int, int]:
        """The first and the last, from 1."""
        span = self.statement.range()
        return span.start.line + 1, span.end.line + 1

    @cached_property
    def code(self) -> str:
        """As it would stand at the left margin."""
        return re.sub(rf"\n[ \t]{{0,{self.statement.range().start.column}}}", "\n", self.statement.text())

    @cached_property
    def tokens(self) -> list[str]:
        return tree_tokens(self.statement if self.statement.kind() == "decorated_definition" else self.node)

    @cached_property
    def fingerprint(self) -> str:
        """The same wherever the code stands and however it is formatted."""
        return hashlib.blake2b("\0".join(self.tokens).encode(), digest_size=12).hexdigest()

    @property
    def is_broken(self) -> bool:
        return _first_error(self.node) is not None

    def is_called(self, symbol: str) -> bool:
        """People write `total`, `Cart.total`, `Cart::total`, `Cart#total` or `total()`."""
        if self.sort == "css_rule":
            return _selector(symbol) in (self.name, *self.name.split(", "))
        return f".{self.symbol}".endswith("." + re.sub(r"::|(?<=\w)#", ".", symbol.removesuffix("()")))


class Parsed:
    def __init__(self, text: str, language: Language) -> None:
        self.language = language
        self.root = SgRoot(text, language.name).root()

    @cached_property
    def error_line(self) -> int | None:
        """Where the syntax first goes wrong. The definitions around an error are found all the same."""
        error = _first_error(self.root)
        return error.range().start.line + 1 if error else None

    @cached_property
    def definitions(self) -> list[Definition]:
        """In the order of the text. What is local to a function is part of that function."""
        found: list[Definition] = []
        pending = [(self.root, "")]
        while pending:
            node, scope = pending.pop()
            if definition := self._definition(node, scope):
                found.append(definition)
                if definition.sort != "class":
                    continue
                scope = f"{definition.symbol}."
            elif node.kind() == self.language.scopes:
                scope = f"{_type_name(node.field('type'))}."
            pending += [(child, scope) for child in reversed(node.named_children())]
        return found

    def _definition(self, node: SgNode, scope: str) -> Definition | None:
        kind = node.kind()
        sort = self.language.sorts.get(kind)
        if sort and self.language.name == "css":
            name = _selector(node.text().partition("{")[0])
            return Definition("css_rule", name, name, node, node)
        if sort:
            name = _declared_name(node)
        elif self.language.family == "javascript" and (bound := _bound_definition(node, kind)):
            sort, name = bound
        else:
            return None
        if receiver := node.field("receiver") if self.language.name == "go" else None:
            scope = f"{_type_name(receiver)}."
        if sort == "function" and (scope or kind in ("method_definition", "pair")):
            sort = "method"
        elif sort == "function" and self._is_component(node, name):
            sort = "component"
        name = name[:_LONGEST_NAME]
        return Definition(sort, name, (scope + name)[-_LONGEST_NAME:], node, _statement(node)) if name else None

    def _is_component(self, node: SgNode, name: str) -> bool:
        if self.language.name == "kotlin":
            return "@Composable" in node.text().partition("fun ")[0]
        may_be = self.language.name in ("javascript", "tsx") and (name[:1].isupper() or name == "default")
        return may_be and bool(node.find(kind="jsx_element") or node.find(kind="jsx_self_closing_element"))


def fragment_definitions(code: str, language: Language) -> list[Definition]:
    """The same for code that was cut out of a file, such as a method without its class."""
    parsed = Parsed(textwrap.dedent(code), language)
    if not parsed.definitions and language.family == "javascript":
        wrapped = Parsed(f"class _ {{\n{code}\n}}", language)
        if not wrapped.error_line:
            return wrapped.definitions[1:]
    return parsed.definitions


def _first_error(node: SgNode) -> SgNode | None:
    """The parser either skips what it cannot use, or makes up a token that is lacking, with no text."""
    made_up = (empty for empty in node.find_all(regex=r"\A\z") if not empty.is_named() or "identifier" in empty.kind())
    return node.find(kind="ERROR") or next(made_up, None)


def _declared_name(node: SgNode) -> str:
    name = node.field("name") or next((part for part in node.children() if part.kind() in _KOTLIN_NAMES), None)
    return name.text() if name else ""


def _bound_definition(node: SgNode, kind: str) -> tuple[Sort, str] | None:
    if kind == "export_statement":
        name, value = "default", node.field("value")
    elif kind in _BINDINGS:
        target, value = (node.field(part) for part in _BINDINGS[kind])
        name = target.text().rpartition(".")[2].strip("'\"") if target else ""
    else:
        return None
    if value is None:
        return None
    if value.kind() == "class":
        return "class", name
    is_wrapped = value.kind() == "call_expression" and _COMPONENT_WRAPPER.match(value.text())
    return ("function", name) if value.kind() in _FUNCTION_VALUES or is_wrapped else None


def _statement(node: SgNode) -> SgNode:
    def declares_only(parent: SgNode) -> bool:
        return parent.kind() in _DECLARATIONS and sum(part.kind() == node.kind() for part in parent.children()) == 1

    while (parent := node.parent()) and declares_only(parent):
        node = parent
    return node


def _type_name(node: SgNode | None) -> str:
    name = node and (node.find(kind="type_identifier") or node)
    return name.text() if name else ""


def _selector(text: str) -> str:
    spaced = re.sub(r"\s*([>+~])\s*", r" \1 ", text.replace("'", '"'))
    return ", ".join(" ".join(part.split()) for part in spaced.split(","))[:_LONGEST_NAME]


def words_of(name: str) -> frozenset[str]:
    """`parseURLPath` and `parse_url_path` have the same words."""
    return frozenset(word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+", name))
