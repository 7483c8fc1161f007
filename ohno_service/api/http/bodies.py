"""Reading a JSON body, the same way for both APIs."""

import json
from typing import Any, NoReturn

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest

from ohno_service.base import limits, text
from ohno_service.base.errors import Malformed, TooLarge


def too_large() -> TooLarge:
    return TooLarge(f"A request body may have at most {limits.BODY_BYTES // 1024} KB.")


def raw(request: HttpRequest) -> bytes:
    try:
        return request.body
    except RequestDataTooBig:
        raise too_large() from None


def parse_object(body: bytes | str) -> dict[str, Any]:
    try:
        decoded = body.decode("utf-8-sig") if isinstance(body, bytes) else body
        parsed = json.loads(decoded, parse_constant=_refuse_constant, parse_float=_number)
    except UnicodeDecodeError:
        raise Malformed("The body is not valid UTF-8.") from None
    except json.JSONDecodeError as error:
        raise Malformed(f"The body is not valid JSON: {error.msg}, at character {error.pos}.") from None
    except ValueError:
        raise Malformed("The body holds a number that is too long.") from None
    except RecursionError:
        raise _too_deep() from None
    if not isinstance(parsed, dict):
        raise Malformed("The body must be a JSON object.")
    return parsed


def check_values(value: Any, where: str = "The body", depth: int = 0) -> None:
    """Refuse a JSON value that is nested too deeply, or that holds text which the database cannot store."""
    if depth > limits.JSON_DEPTH:
        raise _too_deep()
    if isinstance(value, str):
        text.storable(value, where)
    elif isinstance(value, list):
        for item in value:
            check_values(item, where, depth + 1)
    elif isinstance(value, dict):
        for name, item in value.items():
            check_values(item, text.storable(name, "A field's name")[:40], depth + 1)


def _number(written: str) -> int | float:
    """Parse a JSON number, as an int if it is whole. Some clients have only floats, and write 1951.0."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _too_deep() -> Malformed:
    return Malformed(f"The body is nested more than {limits.JSON_DEPTH} levels deep.")


def _refuse_constant(name: str) -> NoReturn:
    raise Malformed(f"{name} is not valid JSON.")


def retry_key(header: str | None) -> str | None:
    """Decode an Idempotency-Key header, so that it equals the same key sent as a GraphQL argument.

    Headers arrive as Latin-1, and the standard puts this one in quotes.
    """
    if header is None:
        return None
    try:
        key = header.encode("latin-1").decode()
    except UnicodeError:
        key = header
    return key[1:-1] if len(key) > 2 and key[0] == key[-1] == '"' else key
