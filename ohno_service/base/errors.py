"""Refusals: the errors that a client is meant to see, each with a stable code."""

from typing import ClassVar


class Refusal(Exception):
    """Its text names the cause in words that an app could show."""

    status: ClassVar[int]
    code: ClassVar[str]
    default: ClassVar[str]

    def __init__(self, detail: str = "", *, retry_after: int | None = None) -> None:
        self.detail = detail or self.default
        self.retry_after = retry_after
        super().__init__(self.detail)


class Malformed(Refusal):
    status, code, default = 400, "MALFORMED", "The request cannot be read."


class Unauthenticated(Refusal):
    status, code, default = 401, "UNAUTHENTICATED", "Send a valid token, as 'Authorization: Bearer TOKEN'."


class Forbidden(Refusal):
    status, code, default = 403, "FORBIDDEN", "You may not do this."


class NotFound(Refusal):
    status, code, default = 404, "NOT_FOUND", "There is no such thing here."


class MethodNotAllowed(Refusal):
    status, code, default = 405, "METHOD_NOT_ALLOWED", "This address does not take that HTTP method."


class GameNotActive(Refusal):
    status, code, default = 409, "GAME_NOT_ACTIVE", "This game is not being played."


class StaleVersion(Refusal):
    status, code, default = 409, "STALE_VERSION", "The game has moved on. Fetch it again."


class NotYourTurn(Refusal):
    status, code, default = 409, "NOT_YOUR_TURN", "It is not your turn."


class GameFull(Refusal):
    status, code, default = 409, "GAME_FULL", "This game has no free seat."


class GameNotOver(Refusal):
    status, code, default = 409, "GAME_NOT_OVER", "This game is not over yet."


class TooManyGames(Refusal):
    status, code, default = 409, "TOO_MANY_GAMES", "You have too many unfinished games."


class TooLarge(Refusal):
    status, code, default = 413, "TOO_LARGE", "The request is too large."


class UnsupportedMediaType(Refusal):
    status, code, default = 415, "MALFORMED", "Send the body as application/json."


class InvalidInput(Refusal):
    status, code, default = 422, "INVALID_INPUT", "The input is not valid."


class IllegalMove(Refusal):
    status, code, default = 422, "ILLEGAL_MOVE", "That move is against the rules."


class IdempotencyKeyReused(Refusal):
    status, code, default = 422, "IDEMPOTENCY_KEY_REUSED", "This key was already used for a different request."


class RateLimited(Refusal):
    status, code, default = 429, "RATE_LIMITED", "Too many tries. Wait a little."


class Internal(Refusal):
    status, code, default = 500, "INTERNAL", "Something went wrong on our side."


class Unavailable(Refusal):
    status, code, default = 503, "UNAVAILABLE", "The service is busy or starting. Try again shortly."

    def __init__(self, detail: str = "", *, retry_after: int = 2) -> None:
        super().__init__(detail, retry_after=retry_after)
