"""Write the TypeScript types of the server API from its OpenAPI document. `make schemas` runs it."""

import json
from collections.abc import Iterator
from typing import Any

HEADING = "// biome-ignore-all format: `make schemas` writes this file from docs/openapi-server.json.\n"
PLAIN = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}

Schema = dict[str, Any]


def files(document: Schema) -> dict[str, str]:
    lines = [line for name, schema in document["components"]["schemas"].items() for line in _declaration(name, schema)]
    return {"server-schema.d.ts": "\n".join([HEADING, *lines, ""])}


def _declaration(name: str, schema: Schema) -> Iterator[str]:
    if "properties" not in schema:
        yield f"{_comment(schema)}export type {name} = {_type(schema)};"
        return
    # A reply has every field. Only a request, which refuses unknown fields, or a problem may leave some out.
    is_whole = schema.get("additionalProperties") is not False and name != "Problem"
    yield f"{_comment(schema)}export interface {name} {{"
    for key, field in schema["properties"].items():
        mark = "" if is_whole or key in schema.get("required", ()) else "?"
        yield f"{_comment(field, '  ')}  {key}{mark}: {_type(field)};"
    yield "}"


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if schema["type"] == "array":
        return f"Array<{_type(schema['items'])}>"
    return "{ [name: string]: unknown }" if schema["type"] == "object" else PLAIN[schema["type"]]


def _comment(schema: Schema, indent: str = "") -> str:
    return f"{indent}/** {' '.join(schema['description'].split())} */\n" if "description" in schema else ""
