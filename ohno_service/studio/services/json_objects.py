"""Checking and merging the JSON objects that a studio stores with us."""

import json
import math
from typing import Any

from ohno_service.base import limits, text
from ohno_service.base.errors import InvalidInput


def check_object(value: object, name: str, most_bytes: int) -> int:
    """Return the size of a JSON object in bytes. Refuse one that is too large, too deep or cannot be stored."""

    def check(part: object, depth: int) -> None:
        if depth > limits.JSON_DEPTH:
            raise InvalidInput(f"{name} is nested more than {limits.JSON_DEPTH} levels deep.", field=name)
        if isinstance(part, str):
            text.storable(part, name)
        elif isinstance(part, float) and not math.isfinite(part):
            raise InvalidInput(f"{name} holds a number that JSON cannot carry.", field=name)
        elif isinstance(part, list | dict):
            for each in [*part, *part.values()] if isinstance(part, dict) else part:
                check(each, depth + 1)

    if not isinstance(value, dict):
        raise InvalidInput(f"{name} must be a JSON object, in curly brackets.", field=name)
    check(value, 0)
    if (size := len(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())) > most_bytes:
        raise InvalidInput(f"{name} may have at most {most_bytes} bytes of JSON, and this has {size}.", field=name)
    return size


def merged(target: object, patch: dict[str, Any]) -> dict[str, Any]:
    """Apply a JSON Merge Patch (RFC 7396): objects are merged, null removes a member, and all else replaces it."""
    result = dict(target) if isinstance(target, dict) else {}
    for name, value in patch.items():
        if value is None:
            result.pop(name, None)
        else:
            result[name] = merged(result.get(name), value) if isinstance(value, dict) else value
    return result
