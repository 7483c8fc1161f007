"""GraphQL over a WebSocket. Strawberry speaks the protocol, and `operations` runs what is asked."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple, cast

import graphql
from channels.consumer import get_handler_name
from django.utils import timezone
from strawberry.channels import GraphQLWSConsumer
from strawberry.exceptions import ConnectionRejectionError
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.types.execution import ExecutionResult, PreExecutionError

from ohno_service.api import auth, bodies, db, failures, language
from ohno_service.api.graphql import context, operations, persisted
from ohno_service.api.graphql.context import Context
from ohno_service.api.streams.hub import hub
from ohno_service.base import errors
from ohno_service.flows import old_apps

TRY_AGAIN_LATER = 1013
SERVICE_RESTART = 1012
# A browser can set no header on a socket, so these may come in `connection_init`.
_IN_PAYLOAD = ("authorization", "accept-language", "x-app-version", "x-app-platform")


class _Asked(NamedTuple):
    query: Any
    extensions: Any


class Socket(GraphQLWSConsumer[Any, None]):
    def __init__(self) -> None:
        super().__init__(
            schema=cast(Any, _Runner),
            subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL],
            connection_init_wait_timeout=timedelta(seconds=10),
        )
        self.authorization = ""
        self._given: dict[str, str] = {}
        self._closed = False

    async def dispatch(self, message: Any) -> None:
        """Channels would first hop to a thread to close database connections, and a socket never holds one."""
        await getattr(self, get_handler_name(message))(message)

    def decode_json(self, data: str | bytes) -> object:
        """Strawberry closes the socket with 4400 on this error, and would crash on a message of the wrong shape."""
        try:
            message = bodies.parse_object(data)
        except errors.Malformed as refusal:
            raise json.JSONDecodeError(refusal.detail, "", 0) from None
        if message.get("type") == "connection_init" and message.get("payload") is None:
            message["payload"] = {}
        if not (
            isinstance(message.get("id", ""), str)
            and (message.get("type") != "subscribe" or isinstance(message.get("payload"), dict))
        ):
            raise json.JSONDecodeError("Not a message of the protocol.", "", 0)
        if message.get("type") == "subscribe":  # Strawberry passes on the query, but not the extensions.
            message["payload"]["query"] = _Asked(message["payload"].get("query"), message["payload"].get("extensions"))
        return message

    async def on_ws_connect(self, context: Any) -> Any:
        payload = {name.lower(): value for name, value in context["connection_params"].items()}
        self._given = {name: str(payload[name]) for name in _IN_PAYLOAD if payload.get(name)}
        self.authorization = self.header("authorization")
        try:
            await db.run(lambda: self.new_context().actor)
        except Exception as error:
            if failures.as_refusal(error).retry_after:
                await self.close(code=TRY_AGAIN_LATER, reason="Try again later")
            raise ConnectionRejectionError from None
        return await super().on_ws_connect(context)

    async def close(self, code: Any = None, reason: str | None = None) -> None:
        """Only the first reason counts."""
        if not self._closed:
            self._closed = True
            with suppress(OSError):
                await super().close(code, reason)

    async def send(self, *message: Any, **options: Any) -> None:
        """A client may go at any moment. The disconnect that follows ends its operations."""
        if not self._closed:
            with suppress(OSError):
                await super().send(*message, **options)

    def new_context(self) -> Context:
        """The token is looked up again for each operation, since it may have been revoked."""
        now = timezone.now()
        address = auth.client_address((self.scope.get("client") or [""])[0], self._header(b"x-forwarded-for"))
        auth.admit(address, self.authorization, now=now)
        app = self.header("x-app-version"), self.header("x-app-platform")
        return context.build(self.authorization, address, *app, now=now)

    def header(self, name: str) -> str:
        return self._given.get(name) or self._header(name.encode())

    def _header(self, name: bytes) -> str:
        return ",".join(value.decode("latin-1") for key, value in self.scope["headers"] if key == name)


class _Runner:
    """Stands between the protocol and the schema, to apply our limits and keep resolvers off the event loop."""

    @staticmethod
    async def stream(query: Any, **asked: Any) -> AsyncGenerator[ExecutionResult, None]:
        return _results(asked["context_value"]["ws"], query, asked["variable_values"], asked["operation_name"])


async def _results(socket: Socket, asked: _Asked, variables: Any, name: Any) -> AsyncGenerator[ExecutionResult, None]:
    """A PreExecutionError goes out as an `error` message if it comes first, and as a last result otherwise."""
    language.begin(socket.header("accept-language"))
    try:
        query = asked.query
        if isinstance(query, str | None) and isinstance(asked.extensions, dict):
            query = persisted.resolve(query, asked.extensions)
        if not (isinstance(query, str) and isinstance(variables, dict | None) and isinstance(name, str | None)):
            raise errors.Malformed("query and operationName must be text, and variables an object.")
        opened, operation = await db.run(lambda: (socket.new_context(), operations.prepare(query, variables, name)))
        if operation.node.operation is not graphql.OperationType.SUBSCRIPTION:
            yield _sendable((await db.run(partial(operations.execute, operation, opened)))[0])
            return
        if all(opened.app):
            await db.run(lambda: old_apps.check(*opened.app, now=opened.now))
        async with aclosing(await operations.subscribe(operation, opened)) as results:
            async for result in results:
                body, refusals = operations.finish(result)
                if isinstance(result, PreExecutionError) or (refusals and "path" not in body["errors"][0]):
                    yield PreExecutionError(None, _errors([{**body["errors"][0], "path": None}]))
                    return
                yield _sendable(body)
                result.data = None  # Strawberry holds on to the last result, and an idle stream should keep none.
                del body
        if hub.closed:  # A `complete` would tell the client that there is nothing more to come.
            await socket.close(code=SERVICE_RESTART, reason="Restarting")
    except operations.RequestErrors as found:
        yield PreExecutionError(None, _errors(found.formatted))
    except Exception as error:
        yield PreExecutionError(None, _errors([failures.graphql_error(failures.as_refusal(error))]))


def _sendable(body: dict[str, Any]) -> ExecutionResult:
    return ExecutionResult(body["data"], _errors(body.get("errors", [])) or None, body.get("extensions"))


def _errors(formatted: list[dict[str, Any]]) -> list[graphql.GraphQLError]:
    return [graphql.GraphQLError(e["message"], path=e.get("path"), extensions=e["extensions"]) for e in formatted]
