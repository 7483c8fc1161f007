"""Write the client library's operations and types from the GraphQL schema. `make schemas` runs it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import graphql
from graphql import GraphQLField, GraphQLNamedType, GraphQLSchema, get_named_type

from ohno_service.base import errors
from sdk import generate_server

HERE = Path(__file__).parent
HEADING = "// biome-ignore-all format: `make schemas` writes this file from docs/schema.graphql.\n"
SCALARS = {
    "ID": "string",
    "String": "string",
    "DateTime": "string",
    "Int": "number",
    "Boolean": "boolean",
    "JSON": "{ [name: string]: unknown }",  # The schema has a `Record` of its own.
}
# The app's maker chooses what these fields hold, and declares that in `AppTypes`.
APP_TYPED = {"appData": "{}", "appConfig": "{}", "familyData": "Array<{}>"}
APP_TYPE_IMPORT = 'import type { AppType } from "../app-types.js";\n'
# These fields cost too much to come with every reply, so each is an operation of its own, such as `gameHint`.
ON_REQUEST = {"Game": ["actions", "recap", "record", "hint", "suggestedPlan", "knownHands"], "Me": ["export"]}
KEY = "idempotencyKey"

Operation = tuple[str, str, dict[str, GraphQLField]]


def files(schema: GraphQLSchema) -> dict[str, str]:
    return {
        "selections.js": "\n".join([HEADING, *_selections(schema), ""]),
        "operations.js": "\n".join([HEADING, *_table(schema), ""]),
        "schema.d.ts": "\n".join(
            [HEADING, APP_TYPE_IMPORT, _refusal_codes(), *_types(schema), *_signatures(schema), ""]
        ),
    }


def _operations(schema: GraphQLSchema) -> Iterator[Operation]:
    """Yield each operation's name, its kind, and the fields that lead to its result."""
    for kind, root in (("query", schema.query_type), ("mutation", schema.mutation_type)):
        for name, field in _fields(root).items():
            yield name, kind, {name: field}
            owner: Any = get_named_type(field.type)
            if name == owner.name.lower():
                for extra in ON_REQUEST.get(owner.name, ()):
                    yield name + extra[0].upper() + extra[1:], kind, {name: field, extra: owner.fields[extra]}


def _fields(of: Any) -> dict[str, Any]:
    left_out = {"edges", *ON_REQUEST.get(of.name, ())}
    return {name: field for name, field in of.fields.items() if name not in left_out}


def _arguments(field: GraphQLField) -> dict[str, Any]:
    return {name: each for name, each in field.args.items() if name != KEY}


def _members(schema: GraphQLSchema, of: Any) -> list[GraphQLNamedType]:
    return list(schema.get_possible_types(of)) if graphql.is_abstract_type(of) else []


def _selection(of: Any) -> str:
    named: Any = get_named_type(of)
    return "" if graphql.is_leaf_type(named) else f" ${{{named.name}}}"


def _selections(schema: GraphQLSchema) -> list[str]:
    """Write every type's whole selection, each after those that it holds."""
    lines: dict[str, str] = {}

    def write(of: Any) -> None:
        if graphql.is_leaf_type(of) or of.name in lines:
            return
        members = _members(schema, of)
        fields = {} if members else _fields(of)
        for inner in [*members, *(get_named_type(field.type) for field in fields.values())]:
            write(inner)
        parts = [name + _selection(field.type) for name, field in fields.items()]
        if of.name == "Event":  # So that an event of a later server still says what it is.
            parts.append("... on GameEvent { kind }")
        parts += [f"... on {each.name}{_selection(each)}" for each in members]
        text = f"{{ {' '.join(parts)} }}"
        lines[of.name] = f"export const {of.name} = {f'`{text}`' if '$' in text else json.dumps(text)};"

    for _, _, path in _operations(schema):
        write(get_named_type([*path.values()][-1].type))
    return list(lines.values())


def _table(schema: GraphQLSchema) -> Iterator[str]:
    shape = "{ kind: string, result: string, path: Record<string, Record<string, string>> }"
    yield f"/** @type {{Record<string, {shape}>}} */"
    yield "export const OPERATIONS = {"
    for name, kind, path in _operations(schema):
        result: Any = get_named_type([*path.values()][-1].type)
        steps = {step: {key: str(each.type) for key, each in _arguments(field).items()} for step, field in path.items()}
        yield f"  {name}: {json.dumps({'kind': kind, 'result': result.name, 'path': steps})},"
    yield "};"


def _typescript(of: Any) -> str:
    inner: Any = graphql.get_nullable_type(of)
    if graphql.is_list_type(inner):
        text = f"Array<{_typescript(inner.of_type)}>"
    else:
        text = SCALARS[inner.name] if graphql.is_scalar_type(inner) else inner.name
    return text if graphql.is_non_null_type(of) else f"{text} | null"


def _comment(described: Any, indent: str = "") -> str:
    return f"{indent}/** {' '.join(described.description.split())} */\n" if described.description else ""


def _inputs(inputs: dict[str, Any], indent: str) -> Iterator[str]:
    for name, each in inputs.items():
        needed = graphql.is_non_null_type(each.type) and not each.ast_node.default_value
        yield f"{_comment(each, indent)}{indent}{name}{'' if needed else '?'}: {_typescript(each.type)};"


def _refusal_codes() -> str:
    refusals = (each for each in errors.Refusal.__subclasses__() if each.__module__ == errors.__name__)
    choices = " | ".join(sorted({json.dumps(each.code) for each in refusals}))
    return f"/** The kinds of refusal that the service gives. */\nexport type RefusalCode = {choices};"


def _types(schema: GraphQLSchema) -> Iterator[str]:
    events = _members(schema, schema.type_map["Event"])
    of: Any
    for name, of in schema.type_map.items():
        if graphql.is_scalar_type(of) or re.fullmatch(r"__.*|.+Edge|Query|Mutation|Subscription", name):
            continue
        if graphql.is_enum_type(of) or graphql.is_abstract_type(of):
            choices = [*(each.name for each in _members(schema, of)), *map(json.dumps, getattr(of, "values", ()))]
            yield f"{_comment(of)}export type {name} = {' | '.join(choices)};"
            continue
        yield f"{_comment(of)}export interface {name} {{"
        if graphql.is_input_object_type(of):
            yield from _inputs(of.fields, "  ")
        else:
            for key, field in _fields(of).items():
                own_kind = key == "kind" and of in events and json.dumps(re.sub(r"\B(?=[A-Z])", "_", name).upper())
                app_type = APP_TYPED.get(key, "").format(f'AppType<"{key}">')
                yield f"{_comment(field, '  ')}  {key}: {own_kind or app_type or _typescript(field.type)};"
        yield "}"


def _signatures(schema: GraphQLSchema) -> Iterator[str]:
    yield "/** What each operation takes and gives. */\nexport interface Operations {"
    for name, _, path in _operations(schema):
        last = [*path.values()][-1]
        arguments = [line for field in path.values() for line in _inputs(_arguments(field), "      ")]
        yield f"{_comment(last, '  ')}  {name}: {{"
        yield "\n".join(["    args: {", *arguments, "    };"]) if arguments else "    args: { [name: string]: never };"
        yield f"    result: {_typescript(last.type)};\n  }};"
    yield "}"


if __name__ == "__main__":
    source = (HERE.parent / "docs" / "schema.graphql").read_text(encoding="utf-8")
    server = json.loads((HERE.parent / "docs" / "openapi-server.json").read_text(encoding="utf-8"))
    for file, text in (files(graphql.build_schema(source)) | generate_server.files(server)).items():
        (HERE / "src" / "generated" / file).write_text(text, encoding="utf-8")
