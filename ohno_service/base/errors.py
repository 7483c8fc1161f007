"""Refusals: the errors that a client is meant to see, each with a stable code."""

from collections.abc import Mapping
from typing import ClassVar

from ohno_service.base.reasons import Reason


class Refusal(Exception):
    """An error that is shown to the client. `detail` is for the app's developer, and `reason` has the player's text."""

    status: ClassVar[int]
    code: ClassVar[str]
    default: ClassVar[str]

    reason = Reason.MALFORMED

    def __init__(
        self,
        detail: str = "",
        *,
        retry_after: int | None = None,
        reason: Reason | None = None,
        field: str | None = None,
        params: Mapping[str, str | int] | None = None,
    ) -> None:
        self.reason, self.field = reason or self.reason, field
        self.params = {name: str(value) for name, value in (params or {}).items()}
        self.detail = detail or self.default
        self.retry_after = retry_after
        super().__init__(self.detail)


class Malformed(Refusal):
    status, code, default = 400, "MALFORMED", "The request cannot be read."


class Unauthenticated(Refusal):
    status, code, default = 401, "UNAUTHENTICATED", "Send a valid token, as 'Authorization: Bearer TOKEN'."
    reason = Reason.SIGNED_OUT


class Forbidden(Refusal):
    status, code, default = 403, "FORBIDDEN", "You may not do this."
    reason = Reason.NOT_ALLOWED


class NotFound(Refusal):
    status, code, default = 404, "NOT_FOUND", "There is no such thing here."
    reason = Reason.NOT_FOUND


class MethodNotAllowed(Refusal):
    status, code, default = 405, "METHOD_NOT_ALLOWED", "This address does not take that HTTP method."


class GameNotActive(Refusal):
    status, code, default = 409, "GAME_NOT_ACTIVE", "This game is not being played."
    reason = Reason.GAME_NOT_ACTIVE


class StaleVersion(Refusal):
    status, code, default = 409, "STALE_VERSION", "The game has moved on. Fetch it again."
    reason = Reason.GAME_MOVED_ON


class NotYourTurn(Refusal):
    status, code, default = 409, "NOT_YOUR_TURN", "It is not your turn."
    reason = Reason.NOT_YOUR_TURN


class GameFull(Refusal):
    status, code, default = 409, "GAME_FULL", "This game has no free seat."
    reason = Reason.GAME_FULL


class GameNotOver(Refusal):
    status, code, default = 409, "GAME_NOT_OVER", "This game is not over yet."
    reason = Reason.GAME_NOT_OVER


class TooManyGames(Refusal):
    status, code, default = 409, "TOO_MANY_GAMES", "You have too many unfinished games."
    reason = Reason.TOO_MANY_GAMES


class Conflict(Refusal):
    status, code, default = 409, "CONFLICT", "That belongs to another account."


class TooLarge(Refusal):
    status, code, default = 413, "TOO_LARGE", "The request is too large."
    reason = Reason.TOO_LARGE


class UnsupportedMediaType(Refusal):
    status, code, default = 415, "MALFORMED", "Send the body as application/json."


class InvalidInput(Refusal):
    status, code, default = 422, "INVALID_INPUT", "The input is not valid."
    reason = Reason.INVALID_INPUT


class IllegalMove(Refusal):
    status, code, default = 422, "ILLEGAL_MOVE", "That move is against the rules."
    reason = Reason.ILLEGAL_MOVE


class IdempotencyKeyReused(Refusal):
    status, code, default = 422, "IDEMPOTENCY_KEY_REUSED", "This key was already used for a different request."
    reason = Reason.KEY_REUSED


class AppTooOld(Refusal):
    status, code, default = 426, "APP_TOO_OLD", "This version of the app is no longer served. See `meta`."
    reason = Reason.APP_TOO_OLD


class RateLimited(Refusal):
    status, code, default = 429, "RATE_LIMITED", "Too many tries. Wait a little."
    reason = Reason.TOO_FAST


class Internal(Refusal):
    status, code, default = 500, "INTERNAL", "Something went wrong on our side."
    reason = Reason.SERVER_FAULT


class Unavailable(Refusal):
    status, code, default = 503, "UNAVAILABLE", "The service is busy or starting. Try again shortly."
    reason = Reason.BUSY

    def __init__(self, detail: str = "", *, retry_after: int = 2, reason: Reason | None = None) -> None:
        super().__init__(detail, retry_after=retry_after, reason=reason)
