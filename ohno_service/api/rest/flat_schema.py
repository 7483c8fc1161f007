"""A second OpenAPI document without unions, for client generators that cannot handle them or their new members.

It describes the same requests and replies. Each union becomes one object, whose kind is a string and whose other fields
are optional. Ids are plain strings, so that an id from a reply can be passed in a request.
Generated code cannot read a stream or a 304, so the document warns of both.
"""

import json
from functools import cache
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from ohno_service.api.rest.openapi import REF
from ohno_service.api.rest.root import api

Schema = dict[str, Any]

NO_STREAMS = "Generated code never returns from this stream. Use `sync`."
NO_304 = "Leave it out: generated code throws the 304. Use `sync`."


@require_safe
def page(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_document())


@cache
def _document() -> Schema:
    return flatten(api.get_openapi_schema())


def flatten(document: Schema) -> Schema:
    schemas = json.loads(json.dumps(document["components"]["schemas"]), object_hook=_with_ids_as_text)
    unions = {name: schema for name, schema in schemas.items() if "discriminator" in schema}
    members = {ref for union in unions.values() for ref in union["discriminator"]["mapping"].values()}
    flat = {
        name: _one_object(schema, schemas) if name in unions else schema
        for name, schema in schemas.items()
        if REF + name not in members
    }
    paths = {
        path: {method: _with_warnings(operation) for method, operation in operations.items()}
        for path, operations in document["paths"].items()
    }
    return {**document, "paths": paths, "components": {**document["components"], "schemas": flat}}


def _with_warnings(operation: Schema) -> Schema:
    if any("text/event-stream" in reply.get("content", ()) for reply in operation["responses"].values()):
        return operation | {"deprecated": True, "description": NO_STREAMS}
    parameters = [
        each | {"deprecated": True, "description": NO_304} if each["name"] == "If-None-Match" else each
        for each in operation["parameters"]
    ]
    return operation | {"parameters": parameters}


def _with_ids_as_text(schema: Schema) -> Schema:
    return {key: value for key, value in schema.items() if (key, value) != ("format", "uuid")}


def _one_object(union: Schema, schemas: dict[str, Schema]) -> Schema:
    tag, mapping = union["discriminator"]["propertyName"], union["discriminator"]["mapping"]
    shapes: dict[str, Schema] = {}
    meanings: dict[str, list[str]] = {}
    for kind, ref in mapping.items():
        for name, field in schemas[ref.removeprefix(REF)]["properties"].items():
            if name == tag:
                continue
            shape = _shape(field)
            if shapes.setdefault(name, shape) != shape:
                raise TypeError(f"{kind} gives `{name}` a second type, which clients already shipped cannot read.")
            meanings.setdefault(name, []).append(f"{kind}: {field['description']}")

    fields = {
        name: {"anyOf": [shape, {"type": "null"}], "description": " ".join(meanings[name])}
        for name, shape in shapes.items()
    }
    kinds = {"type": "string", "description": f"One of {', '.join(mapping)}, or a kind from a later version."}
    return {
        "title": union["title"],
        "description": union["description"],
        "type": "object",
        "required": [tag],
        "properties": {tag: kinds, **fields},
    }


def _shape(field: Schema) -> Schema:
    """Return a field's schema without its title, its description or its null alternative."""
    (shape,) = (each for each in field.get("anyOf", [field]) if each.get("type") != "null")
    return {key: value for key, value in shape.items() if key not in ("title", "description")}
