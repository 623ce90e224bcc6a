"""The ways an operation can refuse. Each message names the cause and the next step."""

from typing import Any, ClassVar


class ScribeError(Exception):
    status: ClassVar[int] = 500
    default_code: ClassVar[str] = "internal"

    def __init__(self, message: str, *, code: str | None = None, **details: Any) -> None:
        super().__init__(message)
        self.code = code or self.default_code
        self.details = details

    def payload(self) -> dict[str, Any]:
        return {"error": str(self), "code": self.code, **self.details}


class Unauthorized(ScribeError):
    status, default_code = 401, "unauthorized"


class Forbidden(ScribeError):
    status, default_code = 403, "forbidden"


class NotFound(ScribeError):
    status, default_code = 404, "not_found"


class Conflict(ScribeError):
    status, default_code = 409, "conflict"


class TooLarge(ScribeError):
    status, default_code = 413, "too_large"


class Invalid(ScribeError):
    status, default_code = 422, "invalid"


class TooManyRequests(ScribeError):
    status, default_code = 429, "too_many_requests"


class Unavailable(ScribeError):
    status, default_code = 503, "unavailable"


class SetupError(ScribeError):
    """Scribe cannot start, or a command cannot run. Shown as one sentence, with no traceback."""

    default_code = "setup"
