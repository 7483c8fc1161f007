"""A shortcut for selections that only copy fields out of a finished view.

graphql-core spends about as long walking a whole table, field by field, as the move itself takes. So the walk is
worked out once per document and reused, but only where it changes nothing: no field below has a resolver, a
permission or an extension, and no schema extension wraps resolvers. A copy has no side effects, so when one raises,
the stock walk does that value again and reports the error.
"""

from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from typing import Any

import graphql
from graphql.execution.collect_fields import FieldDetailsList
from graphql.type.introspection import is_introspection_type
from strawberry.types.field import StrawberryField
from strawberry_django.fields.field import StrawberryDjangoField
from strawberry_django.optimizer import DjangoOptimizerExtension

from ohno_service.api import shapes
from ohno_service.api.graphql import prices
from ohno_service.api.graphql.execution import Executor
from ohno_service.base import budget

Projection = Callable[[Any], Any]


class _NotPlain(Exception):
    pass


def executor_for(document: graphql.DocumentNode) -> type[graphql.Executor[Any]] | None:
    """None for a document with directives, since @include and @skip change the walk from request to request."""
    if document.loc is None or "@" in document.loc.source.body:
        return None
    # Keyed by the identity of nodes, which live as long as the document, and so as long as this class.
    known: dict[tuple[Any, ...], Projection | None] = {}

    class Projecting(Executor):
        def complete_value(
            self, of_type: Any, fields: FieldDetailsList, info: Any, path: Any, value: Any, at: Any
        ) -> Any:
            key = (of_type, *(id(field.node) for field in fields))
            if key not in known:
                try:
                    known[key] = _project(self, of_type, fields)
                except _NotPlain:
                    known[key] = None
            if (project := known[key]) and not _wraps_resolvers(self):
                with suppress(Exception):
                    return project(value)
            return super().complete_value(of_type, fields, info, path, value, at)

    return Projecting


def _wraps_resolvers(executor: graphql.Executor[Any]) -> bool:
    """The optimizer does not count: it changes querysets only, and a view holds none."""
    manager = executor.middleware_manager
    return manager is not None and any(type(each) is not DjangoOptimizerExtension for each in manager.middlewares)


def _project(executor: graphql.Executor[Any], of_type: Any, fields: FieldDetailsList) -> Projection:
    present = _project_present(executor, graphql.get_nullable_type(of_type), fields)
    nullable = not graphql.is_non_null_type(of_type)

    def project(value: Any) -> Any:
        if value is not None:
            return present(value)
        if nullable:
            return None
        raise _NotPlain

    return project


def _project_present(executor: graphql.Executor[Any], of_type: Any, fields: FieldDetailsList) -> Projection:
    if isinstance(of_type, graphql.GraphQLList):
        item = _project(executor, of_type.of_type, fields)
        return lambda values: [item(value) for value in values[:]]  # Slicing fails, unread, on an iterator.
    if isinstance(of_type, graphql.GraphQLEnumType | graphql.GraphQLScalarType):
        return of_type.coerce_output_value
    if isinstance(of_type, graphql.GraphQLUnionType):
        members = {member.name: _project_object(executor, member, fields) for member in of_type.types}
        return lambda value: members[shapes.public_name(type(value))](value)
    return _project_object(executor, of_type, fields)


def _project_object(executor: graphql.Executor[Any], of_type: Any, fields: FieldDetailsList) -> Projection:
    if not isinstance(of_type, graphql.GraphQLObjectType) or is_introspection_type(of_type):
        raise _NotPlain
    steps: list[tuple[str, Projection, Projection]] = []
    for key, selected in executor.collect_subfields(of_type, fields)[0].items():
        name = selected[0].node.name.value
        if name == "__typename":
            steps.append((key, lambda value: of_type.name, str))
        else:
            field = of_type.fields[name]
            steps.append((key, _getter(field), _project(executor, field.type, selected)))

    price = prices.COPIED_FIELD * (len(steps) + 4)

    def project(value: Any) -> dict[str, Any]:
        budget.spend(price)
        if not hasattr(value, "__dataclass_fields__"):  # Reading a row's field may query.
            raise _NotPlain
        return {key: then(get(value)) for key, get, then in steps}

    return project


def _getter(field: graphql.GraphQLField) -> Projection:
    definition = field.extensions["strawberry-definition"]
    if type(definition) not in (StrawberryField, StrawberryDjangoField):
        raise _NotPlain
    if definition.base_resolver or definition.permission_classes or definition.extensions:
        raise _NotPlain
    return attrgetter(getattr(definition, "django_name", None) or definition.python_name)
