"""Finishing ninja's OpenAPI document: descriptions from the dataclasses, client-facing names, and errors."""

import dataclasses
import json
import re
from collections.abc import Iterator
from typing import Any, get_args, get_origin, get_type_hints

from games.engine.events import Event
from ohno_service.api import shapes
from ohno_service.api.rest import routing
from ohno_service.base.reasons import Reason

REF = "#/components/schemas/"
PROBLEM = {
    "title": "Problem",
    "description": "A refusal, as RFC 9457 lays down.",
    "type": "object",
    "required": ["type", "title", "status", "code", "detail", "reason", "params", "user_message"],
    "properties": {
        "type": {"type": "string", "description": "Always about:blank. Use `code`."},
        "title": {"type": "string", "description": "The name of the HTTP status."},
        "status": {"type": "integer", "description": "The HTTP status."},
        "code": {"type": "string", "description": "What went wrong, such as STALE_VERSION. Stable."},
        "detail": {"type": "string", "description": "The cause, in English, for an app's maker."},
        "reason": {"type": "string", "description": Reason.__doc__, "x-extensible-enum": list(map(str, Reason))},
        "params": {
            "type": "object",
            "additionalProperties": {"type": "string"},
            "description": "The reason's figures.",
        },
        "field": {"anyOf": [{"type": "string"}, {"type": "null"}], "description": "The input at fault, if one is."},
        "user_message": {"type": "string", "description": "Words for the player, in their language."},
        "service_id": {"type": "string", "description": "In a 401: `meta.service_id` of the service that refused."},
    },
}
REFUSED = {"description": "Refused.", "content": {"application/problem+json": {"schema": {"$ref": f"{REF}Problem"}}}}

RETRY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "required": False,
    "schema": {"type": "string"},
    "description": "Makes the request safe to send again. Use a random text of 32 to 128 characters.",
}


def finish(generated: dict[str, Any]) -> dict[str, Any]:
    text = re.sub(rf'"({REF})?Items_(\w+?)(View)?_"', r'"\1\2Page"', json.dumps(generated))
    document: dict[str, Any] = json.loads(re.sub(rf'"({REF})?([A-Z]\w+)View"', r'"\1\2"', text))
    schemas = document["components"]["schemas"]

    for shape in {shape for returned in routing.returned for shape in dataclasses_in(returned)}:
        origin = get_origin(shape) or shape
        name = shapes.public_name(shape) if origin is shape else f"{shapes.public_name(get_args(shape)[0])}Page"
        describe(schemas[name], name, origin)
    _name_the_event_union(schemas)
    schemas["Problem"] = PROBLEM
    document["components"]["schemas"] = dict(sorted(schemas.items()))

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            if method != "get" and all(each["name"] != RETRY_KEY["name"] for each in operation["parameters"]):
                operation["parameters"].append(RETRY_KEY)
            if path.endswith("/events"):
                content = operation["responses"]["200"]["content"]
                content["text/event-stream"] = content.pop("application/json")
            operation["responses"] |= {"4XX": REFUSED, "503": REFUSED}
    return document


def dataclasses_in(shape: Any) -> Iterator[Any]:
    if dataclasses.is_dataclass(get_origin(shape) or shape):
        yield shape
    inner = get_args(shape) or (get_type_hints(shape).values() if dataclasses.is_dataclass(shape) else ())
    for each in inner:
        yield from dataclasses_in(each)


def describe(schema: dict[str, Any], name: str, shape: type) -> None:
    """Give a reply's schema its title and descriptions, and mark every field as required.

    A reply always holds every field, whatever defaults its dataclass has.
    """
    schema |= {"title": name, "description": shape.__doc__, "required": list(schema["properties"])}
    for field, described in schema["properties"].items():
        described.pop("default", None)
        described["description"] = shapes.field_docs(shape)[field]


def _name_the_event_union(schemas: dict[str, Any]) -> None:
    mapping = {schemas[e.__name__]["properties"]["kind"]["const"]: f"{REF}{e.__name__}" for e in get_args(Event)}
    schemas["Event"] = {
        "title": "Event",
        "description": "Something that happened. Skip kinds that you do not know.",
        "oneOf": [{"$ref": ref} for ref in mapping.values()],
        "discriminator": {"propertyName": "kind", "mapping": mapping},
    }
    schemas["Action"]["properties"]["events"]["items"] = {"$ref": f"{REF}Event"}
