"""Strawberry extensions and an executor that reuse validated documents and enforce the cost budget."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import graphql
import strawberry
from django.utils import timezone
from strawberry.extensions import SchemaExtension
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from ohno_service.api.graphql import prices
from ohno_service.api.graphql.loaders import Loaders
from ohno_service.api.http import connection_limits
from ohno_service.base import budget, limits
from ohno_service.base.errors import TooLarge


class Schema(strawberry.Schema):
    def process_errors(self, errors: list[graphql.GraphQLError], execution_context: Any = None) -> None:
        """Skip Strawberry's logging of errors. Most are refusals, and `operations` logs the rest without their text."""


class CheckedDocuments(SchemaExtension):
    """Gives Strawberry the cached document that `operations.prepare` has already parsed and validated."""

    def on_parse(self) -> Iterator[None]:
        if self.execution_context.context.document:
            self.execution_context.graphql_document = self.execution_context.context.document
        yield

    def on_validate(self) -> Iterator[None]:
        """Skip the validation that is cached, and run only the rules that another extension adds."""
        run = self.execution_context
        if run.context.document:
            run.validation_rules = tuple(rule for rule in run.validation_rules if rule not in graphql.specified_rules)
        yield


class Executor(StrawberryGraphQLCoreExecutionContext):
    @classmethod
    def build(cls, schema: Any, document: Any, root: Any = None, context: Any = None, *more: Any, **named: Any) -> Any:  # type: ignore[override]
        """Build the executor. If the document has its own subclass, which caches its projections, use that."""
        chosen: type[Executor] = context.executor or cls
        return super(Executor, chosen).build(schema, document, root, context, *more, **named)

    def execute_operation(self, serially: bool | None = None) -> Any:
        """Run an operation. Queries and the messages of subscriptions must stay within the cost budget.

        Each message of a subscription runs on a thread with a new context, because resolvers are synchronous.
        """
        if self.operation.operation is graphql.OperationType.MUTATION:
            return super().execute_operation(serially)
        if self.operation.operation is graphql.OperationType.QUERY:
            return self._within_budget(serially)
        self.context_value = replace(self.context_value, now=timezone.now(), loaders=Loaders())
        return connection_limits.in_turn(partial(self._within_budget, serially))

    def execute_field(self, parent_type: Any, *arguments: Any, **named: Any) -> Any:
        budget.spend(prices.INTROSPECTED_FIELD if parent_type.name.startswith("__") else prices.RESOLVED_FIELD)
        return super().execute_field(parent_type, *arguments, **named)

    def _within_budget(self, serially: bool | None) -> Any:
        try:
            with budget.of(limits.QUERY_COST):
                return super().execute_operation(serially)
        except budget.Spent:
            refusal = TooLarge(f"This query costs over {limits.QUERY_COST} to answer. Ask for less at once.")
            return graphql.ExecutionResult(None, [graphql.GraphQLError(refusal.detail, original_error=refusal)])
