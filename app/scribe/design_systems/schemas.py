from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, WithJsonSchema, model_validator

from scribe.core.redaction import Verbatim
from scribe.core.schemas import ById, Id, Input, Line, Offset, Output, Page, Reply, Text
from scribe.design_systems import css
from scribe.records.schemas import FullRecord, RecordCreate, RecordUpdate, Reference, Summary, Words

MOST_TOKENS = 5000

Category = Literal["color", "type", "space", "radius", "shadow", "motion", "other"]
Mode = Literal["light", "dark"]

_CATEGORIES_THAT_ARE_NO_TYPE: dict[str, Category] = {
    "colour": "color",
    "type": "type",
    "space": "space",
    "radius": "radius",
    "motion": "motion",
}


def _clean_name(name: str) -> str:
    levels = [level.strip() for level in name.removeprefix("--").split(".")]
    if set(name) & set("{}<>;") or any(not level or level[0] == "$" for level in levels) or css.variable(name) == "--":
        raise ValueError(
            "must be words joined by dots or hyphens, such as color.accent, without { } < > ; or a first $"
        )
    return ".".join(levels)


TokenName = Annotated[Line, Field(max_length=200), AfterValidator(_clean_name)]
TokenValue = Annotated[
    css.Value, AfterValidator(css.clean_value), WithJsonSchema({"type": ["string", "object", "array"]})
]


class Token(Input):
    name: TokenName
    value: TokenValue
    """CSS. {name} refers to a token."""
    light: TokenValue | None = None
    dark: TokenValue | None = None
    purpose: Words = ""
    reason: Words = ""
    """Needed to override the parent."""
    category: Category | None = None
    type: Annotated[str, Field(pattern="^[A-Za-z]{1,20}$")] | None = None

    @model_validator(mode="after")
    def _take_category_given_as_type(self) -> Self:
        if category := _CATEGORIES_THAT_ARE_NO_TYPE.get(self.type or ""):
            self.category, self.type = self.category or category, None
        return self

    def in_mode(self, mode: Mode) -> css.Value:
        return (self.light if mode == "light" else self.dark) or self.value


Tokens = Annotated[list[Token], Field(max_length=MOST_TOKENS)]


class DesignSystemCreate(RecordCreate):
    parent_id: Id | None = None
    tokens: Tokens = []


class DesignSystemUpdate(RecordUpdate):
    parent_id: Id | None = None
    set_tokens: Tokens = []
    """Each is added, or replaces its namesake."""
    remove_tokens: Annotated[list[TokenName], Field(max_length=MOST_TOKENS)] = []


class DesignSystemSummary(Summary):
    parent_id: int | None
    parent: str | None
    has_parent: bool
    token_count: int
    """Of its own tokens."""


class DesignSystem(FullRecord, DesignSystemSummary):
    tokens: list[Token]


class DesignChoice(ById):
    design_system_id: Id | None


class ProjectDesignSystem(Reply):
    in_use: bool
    design_system: Reference | None
    """Null if the caller may see only its values."""


class ValueList(ById):
    category: Category | None = None
    q: Words = ""
    limit: int = Field(default=100, ge=1, le=2 * MOST_TOKENS)
    offset: Offset = 0


class ResolvedToken(Output):
    name: str
    variable: str
    category: Category
    type: str
    value: str
    """In light mode, with every reference followed."""
    dark: str | None
    """Where it differs."""
    written: str | None
    """The value as written, if it refers to other tokens."""
    purpose: str
    source_id: int | None
    source: str | None
    """The system that it comes from, if the caller can see that."""
    overrides: str | None
    """The value in the system that its source extends."""
    reason: str


class Values(Page[ResolvedToken]):
    lineage: list[Reference]
    """The system and those that it extends, as far as the caller can see them. Each has guidance."""
    problems: list[str]


class TokenFile(Input):
    name: Line = "the file"
    text: Text


class TokenImport(ById):
    files: Annotated[list[TokenFile], Field(min_length=1, max_length=200)]
    mode: Mode | None = None
    """Take the values as this mode's."""


class Unsupported(Output):
    problem: str
    names: list[str]


class ImportedTokens(Reply):
    imported: int
    unsupported: list[Unsupported]


class CodeCheck(ById):
    code: Annotated[Text, Verbatim] = ""
    snippet_id: Id | None = None


class Stray(Output):
    line: int
    kind: Literal["color", "size", "unknown_token"]
    found: str
    nearest: str | None
    """A custom property."""
    nearest_value: str | None


class FailingSnippet(Reference):
    findings: list[Stray]
    total: int
