"""From raw arguments to an input model, or to an error that names the field."""

import json
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from scribe.core.errors import Invalid

_STRUCTURE_EXPECTED = {"list_type", "dict_type", "model_type"}
_MOST_PROBLEMS_NAMED = 5
_MOST_PROBLEMS_READ = 20_000
"""Listing them takes a hundred times the memory of the request."""


def validate[ModelT: BaseModel](model: type[ModelT], raw: dict[str, Any]) -> ModelT:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        if error.error_count() > _MOST_PROBLEMS_READ:
            raise Invalid(
                f"The arguments have {error.error_count():,} problems. Check them against the schema."
            ) from None
        problems = error.errors(include_url=False)
    except RecursionError:
        raise Invalid("The arguments are nested too deeply.") from None
    if decoded := _decode_json_strings(problems):
        return validate(model, raw | decoded)
    sentences = " ".join(_sentence(model, problem) for problem in problems[:_MOST_PROBLEMS_NAMED])
    raise Invalid(sentences.encode(errors="replace").decode())


def _decode_json_strings(problems: list[ErrorDetails]) -> dict[str, Any]:
    """Models often send a list or an object as a JSON string. Fields that are meant to be text are left alone."""
    decoded = {}
    for problem in problems:
        if problem["type"] in _STRUCTURE_EXPECTED and len(problem["loc"]) == 1 and isinstance(problem["input"], str):
            with suppress(ValueError, RecursionError):
                if isinstance(value := json.loads(problem["input"]), list | dict):
                    decoded[str(problem["loc"][0])] = value
    return decoded


def _sentence(model: type[BaseModel], problem: ErrorDetails) -> str:
    field = ".".join(map(str, problem["loc"]))[:100]
    reason = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "extra_forbidden":
        known = f"; the fields are {', '.join(model.model_fields)}" if len(problem["loc"]) == 1 else ""
        reason = f"is not a known field{known}"
    return f"{field}: {reason}." if field else f"{reason}."
