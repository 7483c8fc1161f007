"""The most costly queries that the limits allow, for each of the schema's query fields."""

from collections.abc import Iterator
from typing import Any

import graphql

from ohno_service.base import limits, paging
from tests.support.services import ROOT

SCHEMA = graphql.build_schema((ROOT / "docs/schema.graphql").read_text())
_ON_DEMAND = ("actions", "recap", "record", "hint", "suggestedPlan", "knownHands")
_ALIASES = (1, 4, 10, limits.QUERY_ALIASES)
# A directive turns off the shortcut that copies plain fields.
_SLOW = "__typename @skip(if: false)"


def of_every_field(values: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Yield a name and a document for each costly query.

    `values` holds a value for each required argument, and a cursor under "updates".
    """
    assert SCHEMA.query_type
    for name, field in SCHEMA.query_type.fields.items():
        if name == "childExport":
            continue
        required = {each: arg for each, arg in field.args.items() if graphql.is_required_argument(arg)}
        given = [f"{each}: {_literal(values[each], arg.type)}" for each, arg in required.items()]
        given += [f"first: {paging.MAX_LIMIT}"] * ("first" in field.args)
        given += [f'after: "{values[name]}"'] if name == "updates" else []
        for label, more in {name: [], **({"games, ended": ["ended: true"]} if name == "games" else {})}.items():
            call = f"{name}({', '.join(given + more)})" if given else name
            choices = {_selection(field.type, extra): extra for extra in reversed(("", *_ON_DEMAND))}
            for selection, extra in choices.items():
                for count in _ALIASES:
                    fields = " ".join(f"a{number}: {call} {{ ...F }}" for number in range(count))
                    fragment = f"fragment F on {graphql.get_named_type(field.type)} {selection}"
                    for slow in ("", _SLOW):
                        yield f"{label} {extra}".strip(), f"{{ {fields} {slow} }} {fragment}"
    yield "introspection", graphql.get_introspection_query()


def _literal(value: str, of_type: Any) -> str:
    return value if graphql.is_enum_type(graphql.get_named_type(of_type)) else f'"{value}"'


def _selection(of_type: Any, extra: str) -> str:
    """Return a selection of every plain field of a type. With `extra`, each game selects only that field."""
    named = graphql.get_named_type(of_type)
    if isinstance(named, graphql.GraphQLUnionType | graphql.GraphQLInterfaceType):
        members = [each for each in SCHEMA.get_possible_types(named) if each.name in ("Game", "Asked", "TurnStarted")]
        return f"{{ __typename {' '.join(f'... on {each} {_selection(each, extra)}' for each in members)} }}"
    if not isinstance(named, graphql.GraphQLObjectType):
        return ""
    plain = [name for name in named.fields if name not in (*_ON_DEMAND, "export", "edges")]
    chosen = [extra] if extra and named.name == "Game" else plain
    return f"{{ {' '.join(f'{name} {_selection(named.fields[name].type, extra)}' for name in chosen)} }}"
