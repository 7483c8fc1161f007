"""Validating and running GraphQL operations, for both HTTP and WebSockets."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import graphql
from graphql import GraphQLError, validation
from strawberry.exceptions import StrawberryGraphQLError
from strawberry.schema.schema import validate_document
from strawberry.types import ExecutionResult

from ohno_service.api.graphql import projections, sizes
from ohno_service.api.graphql.context import Context
from ohno_service.api.graphql.schema import schema
from ohno_service.api.http import bodies, failures
from ohno_service.base import errors, limits, text, tracing
from ohno_service.base.errors import Refusal

CACHED_DOCUMENTS = 256
MAX_ERRORS = 10

CORE_SCHEMA = schema._schema
# A wrong value is INVALID_INPUT, as in REST. Any other fault in a document is MALFORMED.
_VALUE_RULES = [validation.ValuesOfCorrectTypeRule, validation.ProvidedRequiredArgumentsRule]
_OTHER_RULES = [rule for rule in validation.specified_rules if rule not in _VALUE_RULES]


class RequestErrors(Exception):
    """Raised when a request's document or variables are invalid, so that nothing was run."""

    def __init__(self, found: Sequence[GraphQLError], code: str) -> None:
        refusal = errors.InvalidInput() if code == errors.InvalidInput.code else errors.Malformed()
        about = failures.graphql_error(refusal)["extensions"] | {"code": code}
        self.formatted = [{**error.formatted, "extensions": about} for error in found[:MAX_ERRORS]]


@dataclass(frozen=True, slots=True)
class Operation:
    document: graphql.DocumentNode
    node: graphql.OperationDefinitionNode
    name: str | None
    variables: dict[str, Any]
    executor: type[graphql.Executor[Any]] | None


def prepare(query: str, variables: dict[str, Any] | None, name: str | None) -> Operation:
    document, worst_cost, executor = _checked_document(query)
    node = graphql.get_operation_ast(document, name)
    if node is None:
        unknown = GraphQLError("operationName must name one of the document's operations.")
        raise RequestErrors([unknown], errors.Malformed.code)
    try:
        bodies.check_values(variables)
    except errors.InvalidInput as refusal:
        raise RequestErrors([GraphQLError(refusal.detail)], refusal.code) from None
    if worst_cost > limits.QUERY_COST:
        sizes.check_cost(document, node, variables or {})
    return Operation(document, node, name, variables or {}, executor)


def execute(operation: Operation, context: Context, event: Any = None) -> tuple[dict[str, Any], list[Refusal]]:
    """Run a query or a mutation, and return its response body and the refusals in it. `event` is the root value."""
    with tracing.span(_span_name(operation.node)):
        return finish(schema.execute_sync(root_value=event, **_arguments(operation, context)))


async def subscribe(operation: Operation, context: Context) -> AsyncGenerator[ExecutionResult, None]:
    """Start a subscription. Pass each of its results to `finish`."""
    return await schema.subscribe(**_arguments(operation, context))


def finish(result: graphql.ExecutionResult | ExecutionResult) -> tuple[dict[str, Any], list[Refusal]]:
    """Return a result's response body and the refusals in it.

    Every error is turned into a refusal, so that the text of an unexpected exception never reaches a client.
    """
    body: dict[str, Any] = {"data": result.data, **({"extensions": result.extensions} if result.extensions else {})}
    if not result.errors:
        return body, []
    if result.errors[0].path is None and result.errors[0].nodes:
        raise RequestErrors(result.errors, errors.InvalidInput.code)
    refusals = [_refusal(error) for error in result.errors]
    formatted = [
        {**error.formatted, **failures.graphql_error(refusal)}
        for error, refusal in zip(result.errors, refusals, strict=True)
    ]
    return {**body, "errors": formatted}, refusals


def _span_name(node: graphql.OperationDefinitionNode) -> str:
    """Return the name of an operation's tracing span, which is made of its root fields.

    The operation's own name is not used, because the client chooses it.
    """
    names = {each.name.value for each in node.selection_set.selections if isinstance(each, graphql.FieldNode)}
    return " ".join([node.operation.value, *sorted(names)])


def _arguments(operation: Operation, context: Context) -> dict[str, Any]:
    assert operation.document.loc is not None
    return {
        "query": operation.document.loc.source.body,
        "variable_values": operation.variables,
        "context_value": replace(context, document=operation.document, executor=operation.executor),
        "operation_name": operation.name,
    }


def _refusal(error: GraphQLError) -> Refusal:
    cause = error.original_error or error
    if isinstance(cause, StrawberryGraphQLError):  # What a permission class raises.
        return errors.Forbidden(cause.message)
    # graphql-core's own errors here are about arguments, such as a null for one that needs a value.
    return errors.InvalidInput(cause.message) if isinstance(cause, GraphQLError) else failures.as_refusal(cause)


@lru_cache(maxsize=CACHED_DOCUMENTS)
def _checked_document(query: str) -> tuple[graphql.DocumentNode, int, type[graphql.Executor[Any]] | None]:
    """Parse and validate a document, and return it with its worst cost and its executor.

    The result is cached, because this costs more than most operations do and apps send the same few documents.
    """
    try:
        document = graphql.parse(query.removeprefix("\ufeff"), max_tokens=limits.QUERY_TOKENS)
        sizes.check_shape(document)
        graphql.visit(document, _Literals())
        if found := graphql.validate(CORE_SCHEMA, document, _OTHER_RULES, MAX_ERRORS):
            raise RequestErrors(found, errors.Malformed.code)
        if found := validate_document(CORE_SCHEMA, document, tuple(_VALUE_RULES)):  # Adds Strawberry's own rules.
            raise RequestErrors(found, errors.InvalidInput.code)
    except RecursionError:
        raise errors.TooLarge("The query is nested too deeply.") from None
    except errors.InvalidInput as refusal:
        raise RequestErrors([GraphQLError(refusal.detail)], refusal.code) from None
    except GraphQLError as error:
        if "Parsing aborted" in error.message:
            raise errors.TooLarge(f"A query may have {limits.QUERY_TOKENS} tokens at most.") from None
        raise RequestErrors([error], errors.Malformed.code) from None
    return document, sizes.worst_cost(document), projections.executor_for(document)


class _Literals(graphql.Visitor):
    def enter_string_value(self, node: graphql.StringValueNode, *_: Any) -> None:
        text.storable(node.value, "A string")

    def enter_int_value(self, node: graphql.IntValueNode, *_: Any) -> None:
        if len(node.value) > 20:
            raise errors.InvalidInput("A number is too long.")
