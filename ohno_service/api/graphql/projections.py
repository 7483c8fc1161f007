"""A fast path for selections that only copy fields out of a finished view.

graphql-core takes about as long to walk a game's fields as the move itself takes. So each document's walk is compiled
once into a function, called a projection, and reused.

A projection is used only where it gives the same result: no field below it has a resolver, a permission or an
extension, and no schema extension wraps resolvers. It has no side effects, so if it raises, graphql-core walks that
value again and reports the error.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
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
from ohno_service.base.shared import Shared

Projection = Callable[[Any], Any]


class _NotPlain(Exception):
    pass


class _Directives(graphql.Visitor):
    """Detects an @include or a @skip that takes a variable, and so can select other fields in each request."""

    take_variables = False

    def enter_directive(self, node: graphql.DirectiveNode, *_: Any) -> None:
        self.take_variables |= any(isinstance(each.value, graphql.VariableNode) for each in node.arguments or ())


def executor_for(document: graphql.DocumentNode) -> type[graphql.Executor[Any]] | None:
    """Return an executor class that caches the projections of one document.

    Every document gets one, so that the same work always has the same price.
    """
    # Keyed by the identity of nodes, which live as long as the document, and so as long as this class.
    for_all: dict[tuple[Any, ...], Projection | None] = {}
    graphql.visit(document, directives := _Directives())

    class Projecting(Executor):
        @cached_property
        def known(self) -> dict[tuple[Any, ...], Projection | None]:
            return {} if directives.take_variables else for_all

        def complete_value(
            self, of_type: Any, fields: FieldDetailsList, info: Any, path: Any, value: Any, at: Any
        ) -> Any:
            known, key = self.known, (of_type, *(id(field.node) for field in fields))
            if key not in known:
                try:
                    known[key] = _project(self, of_type, fields)
                except _NotPlain:
                    known[key] = None
            if (project := known[key]) and not _wraps_resolvers(self):
                with suppress(Exception):
                    return value.rendered(project, project) if isinstance(value, Shared) else project(value)
            return super().complete_value(of_type, fields, info, path, value, at)

    return Projecting


def _wraps_resolvers(executor: graphql.Executor[Any]) -> bool:
    """Return whether an extension wraps resolvers. The optimizer does not count, since a view holds no queryset."""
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
        return lambda values: [item(value) for value in values[:]]  # A slice rejects an iterator unconsumed.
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
