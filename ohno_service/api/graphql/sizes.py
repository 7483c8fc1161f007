"""Refusing a document that is too deep, too wide or too costly, before any work is spent on it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from graphql import language as ast

from ohno_service.api.graphql.schema import WRITE_PRICES
from ohno_service.base import limits, paging
from ohno_service.base.errors import TooLarge

# The standard introspection query nests `ofType` deeper than the limit for ordinary queries.
INTROSPECTION_DEPTH = 20
MAX_FIELDS = 2000
# Validation compares every pair of fields that share a name.
MAX_USES_OF_A_FIELD = 100
# The assumed length of each list that is asked for without `first`, and the extra cost of expensive fields.
LIST_SIZES = {"actions": 20, "games": paging.DEFAULT_LIMIT, "updates": paging.DEFAULT_LIMIT}
EXTRA_COSTS = {
    "hint": 1000,
    "knownHands": 200,
    "suggestedPlan": 500,
    "childOverview": 5000,
    "export": 20_000,
    "childExport": 20_000,
}

Fragments = Mapping[str, ast.FragmentDefinitionNode]


def check_shape(document: ast.DocumentNode) -> None:
    """Refuse a document that is too deep, has too many aliases or fields, or names one field too often.

    Fragments are expanded first, so they cannot be used to get round a limit.
    """
    fragments, names = _fragments(document), Counter[str]()
    aliases = fields = 0
    for definition in document.definitions:
        if not isinstance(definition, ast.ExecutableDefinitionNode):
            continue
        is_operation = isinstance(definition, ast.OperationDefinitionNode)
        for field, depth, deepest in _walk(definition.selection_set, fragments if is_operation else {}):
            fields += 1
            aliases += bool(field and field.alias and is_operation)
            names.update([field.name.value] if field and not field.name.value.startswith("__") else [])
            if depth > deepest and is_operation:
                raise TooLarge(f"A query may nest fields {limits.QUERY_DEPTH} deep at most.")
            if aliases > limits.QUERY_ALIASES:
                raise TooLarge(f"A query may have {limits.QUERY_ALIASES} aliases at most.")
            if fields > MAX_FIELDS:
                raise TooLarge(f"A query may select {MAX_FIELDS} fields at most, with its fragments spread.")
    if names and names.most_common(1)[0][1] > MAX_USES_OF_A_FIELD:
        raise TooLarge(f"A query may name one field {MAX_USES_OF_A_FIELD} times at most.")


def worst_cost(document: ast.DocumentNode) -> int:
    """Return the document's cost if every page has the largest size.

    Most documents are within the limit even then, so their requests can skip `check_cost`.
    """
    operations = [each for each in document.definitions if isinstance(each, ast.OperationDefinitionNode)]
    return max((_whole_cost(each, _fragments(document), None) for each in operations), default=0)


def check_cost(document: ast.DocumentNode, operation: ast.OperationDefinitionNode, variables: dict[str, Any]) -> None:
    defaults = {
        each.variable.name.value: int(each.default_value.value)
        for each in operation.variable_definitions or ()
        if isinstance(each.default_value, ast.IntValueNode)
    }
    cost = _whole_cost(operation, _fragments(document), defaults | variables)
    if cost > limits.QUERY_COST:
        raise TooLarge(f"This query costs {cost}, and the limit is {limits.QUERY_COST}. Ask for less at once.")


def _fragments(document: ast.DocumentNode) -> Fragments:
    return {each.name.value: each for each in document.definitions if isinstance(each, ast.FragmentDefinitionNode)}


def _walk(
    selections: ast.SelectionSetNode, fragments: Fragments, depth: int = 1, deepest: int = limits.QUERY_DEPTH
) -> Iterator[tuple[ast.FieldNode | None, int, int]]:
    for node in selections.selections:
        yield (node if isinstance(node, ast.FieldNode) else None), depth, deepest
        if isinstance(node, ast.FieldNode) and node.selection_set:
            allowed = INTROSPECTION_DEPTH if node.name.value.startswith("__") else deepest
            yield from _walk(node.selection_set, fragments, depth + 1, allowed)
        elif isinstance(node, ast.InlineFragmentNode):
            yield from _walk(node.selection_set, fragments, depth, deepest)
        elif isinstance(node, ast.FragmentSpreadNode) and node.name.value in fragments:
            others = {name: each for name, each in fragments.items() if name != node.name.value}  # Ends any cycle.
            yield from _walk(fragments[node.name.value].selection_set, others, depth, deepest)


def _whole_cost(operation: ast.OperationDefinitionNode, fragments: Fragments, variables: dict[str, Any] | None) -> int:
    fields = _walk(operation.selection_set, fragments) if operation.operation is ast.OperationType.MUTATION else ()
    writes = {(field.alias or field.name).value: field.name.value for field, depth, _ in fields if field and depth == 1}
    writing = sum(WRITE_PRICES.get(name, 0) for name in writes.values())
    return writing + _cost(operation.selection_set, fragments, variables)


def _cost(selections: ast.SelectionSetNode, fragments: Fragments, variables: dict[str, Any] | None) -> int:
    """Return the estimated cost of a selection set. The document must be valid."""
    total = 0
    for node in selections.selections:
        if isinstance(node, ast.FieldNode):
            inside = _cost(node.selection_set, fragments, variables) if node.selection_set else 0
            total += 1 + EXTRA_COSTS.get(node.name.value, 0) + _items(node, variables) * inside
        elif isinstance(node, ast.InlineFragmentNode):
            total += _cost(node.selection_set, fragments, variables)
        elif isinstance(node, ast.FragmentSpreadNode):
            total += _cost(fragments[node.name.value].selection_set, fragments, variables)
    return total


def _items(field: ast.FieldNode, variables: dict[str, Any] | None) -> int:
    first = next((each.value for each in field.arguments or () if each.name.value == "first"), None)
    size: Any = None
    if isinstance(first, ast.IntValueNode):
        size = int(first.value)
    elif isinstance(first, ast.VariableNode):
        size = paging.MAX_LIMIT if variables is None else variables.get(first.name.value)
    if isinstance(size, int | float):
        return int(min(max(size, 1), paging.MAX_LIMIT))
    return LIST_SIZES.get(field.name.value, 1)
