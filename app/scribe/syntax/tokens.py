"""Code as a sequence of tokens that formatting and comments leave unchanged."""

import re

from ast_grep_py import SgNode

OPEN, CLOSE = "\x02", "\x03"
"""Around the tokens of a syntax node. They say what brackets, commas and indentation said."""

_LAYOUT = {"(", ")", ",", ";", "comment", "line_comment", "block_comment", "multiline_comment", "line_continuation"}
# Formatters add and remove these around the same code.
_TRANSPARENT = {"parenthesized_expression", "formal_parameters", "required_parameter"}
_STRINGS = {"string", "string_value", "string_literal", "interpreted_string_literal", "raw_string_literal"}
# Part of the text of these is in none of their children.
_WHOLE = {"template_string", "character_literal", "integer_value", "float_value", "line_string_literal"}
_QUOTES = str.maketrans("'", '"')
_WORD_OR_SIGN = re.compile(r"\w+|[^\w\s(),;]")


def tree_tokens(root: SgNode) -> list[str]:
    tokens: list[str] = []
    pending: list[SgNode | None] = [root]
    while pending:
        node = pending.pop()
        if node is None:
            tokens.append(CLOSE)
        elif (kind := node.kind()) in _LAYOUT:
            continue
        elif kind in _STRINGS:
            tokens.append(node.text().translate(_QUOTES).replace('\\"', '"'))
        elif kind == "color_value":
            tokens.append(node.text().lower())
        elif kind == "jsx_text":
            tokens += node.text().split()
        elif kind in _WHOLE or not (children := node.children()):
            tokens.append(node.text())
        elif kind in _TRANSPARENT:
            pending += reversed(children)
        elif not (kind == "expression_statement" and children[0].kind() == "string"):  # a docstring
            tokens.append(OPEN + kind)
            pending.append(None)
            pending += reversed(children)
    return tokens


def text_tokens(text: str) -> list[str]:
    """For code in a language that is not parsed."""
    return _WORD_OR_SIGN.findall(text)
