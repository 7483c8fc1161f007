"""GraphQL types backed by Django models, and connections that load only the selected columns."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_type_hints

import graphql
import strawberry_django
from django.db.models import Model, QuerySet
from graphql.execution.collect_fields import FieldDetails, FragmentDetails, collect_subfields
from graphql.execution.values import VariableValues
from strawberry.extensions import FieldExtension
from strawberry_django.optimizer import OptimizerStore, optimize

from ohno_service.api.graphql import mirror
from ohno_service.api.graphql.context import Info
from ohno_service.base import paging
from players.accounts.selectors.profiles import PlayerView

C = TypeVar("C", bound=type)


def type_of(shape: type, model: type[Model]) -> Callable[[C], C]:
    """Return a class decorator that makes the class the GraphQL type of the view `shape`, backed by `model`.

    The type has only the view's fields, so no column is exposed by accident. It resolves both model rows, which lists
    return, and the view itself, which a mutation returns.
    """

    def decorator(cls: C) -> C:
        for key in (field.attname for field in model._meta.fields if field.is_relation):
            if key in get_type_hints(shape):  # The optimizer looks for the field `game`, not `game_id`.
                setattr(cls, key, strawberry_django.field(only=key))
        for name in _people(shape):
            setattr(
                cls,
                name,
                strawberry_django.field(field_name=f"{name}_id", disable_optimization=True, extensions=[_Person()]),
            )
        cls.is_type_of = staticmethod(lambda value, info: isinstance(value, shape | model))  # type: ignore[attr-defined]
        return mirror.extend(shape, lambda cls, **options: strawberry_django.type(model, **options)(cls))(cls)

    return decorator


def connection(info: Info, rows: QuerySet[Any], after: str | None, first: int | None) -> mirror.Connection:
    """Return one page of `rows` as a connection, newest first."""
    node = _node_info(info._raw_info)
    fields = node.return_type.extensions["strawberry-definition"].fields
    people = [field.django_name for field in fields if any(isinstance(each, _Person) for each in field.extensions)]
    about = ["child_id"] if hasattr(rows.model, "child_id") else []
    rows = optimize(rows, node, store=OptimizerStore.with_hints(only=["created_at", *people, *about]))
    page = paging.newest_first(rows, after, first)
    info.context.loaders.expect_players(getattr(row, column) for row in page.items for column in people)
    return mirror.connection(page)


class _Person(FieldExtension):
    """Turns a row's foreign key into the player as the reader sees them."""

    def resolve(self, next_: Callable[..., Any], source: Any, info: Any, **arguments: Any) -> Any:
        if not isinstance(source, Model):
            return getattr(source, info.python_name)
        player_id = next_(source, info, **arguments)
        return player_id and info.context.loaders.player(
            player_id, info.context.actor, getattr(source, "child_id", None)
        )


def _people(shape: type) -> list[str]:
    return [name for name, hint in get_type_hints(shape).items() if PlayerView in (hint, *get_args(hint))]


def _node_info(info: Any) -> Any:
    """Return a connection field's `info`, changed to look as if the field returned a single node.

    The optimizer needs this because it understands only Strawberry's own connections.
    """
    page: Any = graphql.get_named_type(info.return_type)
    edges = _selected(info, page, info.field_nodes, "edges")
    nodes = _selected(info, graphql.get_named_type(page.fields["edges"].type), edges, "node")
    return info._replace(
        return_type=graphql.get_named_type(page.fields["nodes"].type),
        field_nodes=[*nodes, *_selected(info, page, info.field_nodes, "nodes")],
    )


def _selected(info: Any, parent: Any, nodes: list[graphql.FieldNode], name: str) -> list[graphql.FieldNode]:
    fragments = {key: FragmentDetails(fragment) for key, fragment in info.fragments.items()}
    variables, fields = VariableValues({}, info.variable_values), [FieldDetails(node, None) for node in nodes]
    groups = collect_subfields(info.schema, fragments, variables, info.operation, parent, fields).grouped_field_set
    return [each.node for group in groups.values() for each in group if each.node.name.value == name]
