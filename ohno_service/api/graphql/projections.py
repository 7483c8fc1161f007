"""A shortcut through graphql-core for selections that only copy fields out of a finished view.

graphql-core spends about as long walking a whole table, field by field, as the move itself takes. Where no
field below has a resolver, nothing can fail or wait, so the walk is worked out once per document and reused.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

import graphql
from graphql.execution.collect_fields import FieldDetailsList
from graphql.type.introspection import is_introspection_type

from ohno_service.api import shapes

Projection = Callable[[Any], Any]


class _NeedsResolver(Exception):
    pass


def executor_for(document: graphql.DocumentNode) -> type[graphql.Executor[Any]] | None:
    """None for a document with directives, since @include and @skip change the walk from request to request."""
    if document.loc is None or "@" in document.loc.source.body:
        return None
    # Keyed by the identity of nodes, which live as long as the document, and so as long as this class.
    known: dict[tuple[Any, ...], Projection | None] = {}

    class Projecting(graphql.Executor[Any]):
        def complete_value(
            self, of_type: Any, fields: FieldDetailsList, info: Any, path: Any, value: Any, at: Any
        ) -> Any:
            key = (of_type, *(id(field.node) for field in fields))
            if key not in known:
                try:
                    known[key] = _project(self, of_type, fields)
                except _NeedsResolver:
                    known[key] = None
            project = known[key]
            if project is None or value is None:
                return super().complete_value(of_type, fields, info, path, value, at)
            return project(value)

    return Projecting


def _project(executor: graphql.Executor[Any], of_type: Any, fields: FieldDetailsList) -> Projection:
    """Of a value that is not None."""
    of_type = graphql.get_nullable_type(of_type)
    if is_introspection_type(graphql.get_named_type(of_type)):
        raise _NeedsResolver
    if isinstance(of_type, graphql.GraphQLList):
        item = _project(executor, of_type.of_type, fields)
        return lambda values: [None if value is None else item(value) for value in values]
    if isinstance(of_type, graphql.GraphQLEnumType):
        return attrgetter("_name_")
    if isinstance(of_type, graphql.GraphQLScalarType):
        return of_type.coerce_output_value
    if isinstance(of_type, graphql.GraphQLUnionType):
        members = {member.name: _project(executor, member, fields) for member in of_type.types}
        return lambda value: members[shapes.public_name(type(value))](value)
    return _project_object(executor, of_type, fields)


def _project_object(executor: graphql.Executor[Any], of_type: Any, fields: FieldDetailsList) -> Projection:
    steps: list[tuple[str, Projection, Projection]] = []
    for key, selected in executor.collect_subfields(of_type, fields)[0].items():
        name = selected[0].node.name.value
        if name == "__typename":
            steps.append((key, lambda value: of_type.name, str))
            continue
        field = of_type.fields[name]
        definition = field.extensions["strawberry-definition"]
        if definition.base_resolver:
            raise _NeedsResolver
        steps.append((key, attrgetter(definition.python_name), _project(executor, field.type, selected)))
    return lambda value: {key: None if (found := get(value)) is None else then(found) for key, get, then in steps}
