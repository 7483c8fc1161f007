"""GraphQL over a WebSocket. Strawberry speaks the protocol, and `operations` runs what is asked."""

import asyncio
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

from ohno_service.api.graphql import context, operations, persisted
from ohno_service.api.graphql.context import Context
from ohno_service.api.http import auth, bodies, connection_limits, exports, failures, frames, language, threads
from ohno_service.api.streams.hub import hub
from ohno_service.base import errors, limits, network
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
            max_subscriptions_per_connection=None,  # `_results` counts them.
        )
        self.authorization = ""
        self._given: dict[str, str] = {}
        self._closed = False
        self._backlog = 0
        self._closing: asyncio.Task[None] | None = None
        self.operations = 0
        self.one_at_a_time = asyncio.Lock()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._check_backlog():
            self._backlog += len(text_data or "")
            await super().receive(text_data, bytes_data)

    def give_up(self, reason: str) -> None:
        """End every operation at once, and close the socket.

        The close frame is sent by a separate task, because it waits until the client has read the earlier messages.
        """
        if not self._closed:
            self._closed = True
            self._closing = asyncio.create_task(self._send_close(frames.TOO_MUCH, reason))
            self.message_queue.put_nowait({"message": None, "disconnected": True})

    def _check_backlog(self) -> bool:
        """Return whether the socket is still open, after closing it if its backlog is too large.

        The backlog is what has come in and is not yet handled, and what waits to go out.
        """
        if self._backlog > limits.SOCKET_BACKLOG_BYTES:
            self.give_up("Too many bytes are waiting")
        return not self._closed

    async def dispatch(self, message: Any) -> None:
        """Handle a message on the event loop.

        Channels would first switch to a thread to close old database connections, but a socket holds none.
        """
        await getattr(self, get_handler_name(message))(message)

    def decode_json(self, data: str | bytes) -> object:
        """Parse a message, and raise JSONDecodeError if it is not one of the protocol.

        Strawberry closes the socket with 4400 on that error, and would crash on a message of the wrong shape.
        """
        self._backlog -= len(data)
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

    def encode_json(self, data: Any) -> str | bytes:
        if data["type"] in ("connection_ack", "pong") and (spread := connection_limits.spread_ms()):
            data = {**data, "payload": {"reconnectWithinMs": spread}}
        return super().encode_json(data)

    async def on_ws_connect(self, context: Any) -> Any:
        payload = {name.lower(): value for name, value in context["connection_params"].items()}
        self._given = {name: str(payload[name]) for name in _IN_PAYLOAD if payload.get(name)}
        self.authorization = self.header("authorization")
        try:
            await connection_limits.let_in(lambda: self.new_context().actor)
        except Exception as error:
            if failures.as_refusal(error).retry_after:
                await self.close(code=TRY_AGAIN_LATER, reason="Try again later")
            raise ConnectionRejectionError from None
        return await super().on_ws_connect(context)

    async def close(self, code: Any = None, reason: str | None = None) -> None:
        """Close the socket. Later calls do nothing, so only the first reason is sent."""
        if not self._closed:
            self._closed = True
            await self._send_close(code, reason)

    async def _send_close(self, code: Any, reason: str | None) -> None:
        with suppress(OSError):
            await super().close(code, reason)

    async def send(self, *message: Any, **options: Any) -> None:
        """Send a message, counting it in the backlog until it is out.

        A client that has gone is no error: the disconnect that follows ends its operations.
        """
        if self._check_backlog():
            size = len(message[0]) if message else 0
            self._backlog += size
            try:
                with suppress(OSError):
                    await super().send(*message, **options)
            finally:
                self._backlog -= size

    def new_context(self) -> Context:
        """Return the context for one operation. The token is looked up each time, since it may have been revoked."""
        now = timezone.now()
        address = network.client_address((self.scope.get("client") or [""])[0], self._header(b"x-forwarded-for"))
        auth.admit(address, self.authorization, now=now)
        app = self.header("x-app-version"), self.header("x-app-platform")
        return context.build(self.authorization, address, *app, now=now)

    def header(self, name: str) -> str:
        return self._given.get(name) or self._header(name.encode())

    def _header(self, name: bytes) -> str:
        return ",".join(value.decode("latin-1") for key, value in self.scope["headers"] if key == name)


class _Runner:
    """Takes the place of the schema for Strawberry's protocol, to apply our limits and run resolvers on threads."""

    @staticmethod
    async def stream(query: Any, **asked: Any) -> AsyncGenerator[ExecutionResult, None]:
        return _results(asked["context_value"]["ws"], query, asked["variable_values"], asked["operation_name"])


async def _results(socket: Socket, asked: _Asked, variables: Any, name: Any) -> AsyncGenerator[ExecutionResult, None]:
    """Run one operation and yield its results.

    A PreExecutionError goes out as an `error` message if it comes first, and as a last result otherwise.
    """
    language.begin(socket.header("accept-language"))
    socket.operations += 1
    try:
        if socket.operations > limits.SOCKET_OPERATIONS:
            socket.give_up(f"More than {limits.SOCKET_OPERATIONS} operations at once")
            return
        query = asked.query
        if isinstance(query, str | None) and isinstance(asked.extensions, dict):
            query = persisted.resolve(query, asked.extensions)
        if not (isinstance(query, str) and isinstance(variables, dict | None) and isinstance(name, str | None)):
            raise errors.Malformed("query and operationName must be text, and variables an object.")
        async with socket.one_at_a_time:  # So one socket cannot fill the threads' queue and delay moves.
            opened, operation = await connection_limits.in_turn(partial(_prepare, socket, query, variables, name))
            is_stream = operation.node.operation is graphql.OperationType.SUBSCRIPTION
            answer = None if is_stream else await threads.run(partial(_answer, operation, opened))
        if answer:
            yield _sendable(answer)
            return
        if all(opened.app):
            await connection_limits.in_turn(lambda: old_apps.check(*opened.app, now=opened.now))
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
    finally:
        socket.operations -= 1


def _prepare(socket: Socket, query: str, variables: Any, name: str | None) -> tuple[Context, operations.Operation]:
    return socket.new_context(), operations.prepare(query, variables, name)


def _answer(operation: operations.Operation, opened: Context) -> Any:
    """Run a query or a mutation, and return its response body.

    It may wait for a lock, so call it through `threads.run`, and not on the few threads that streams share.
    """
    answer, _ = operations.execute(operation, opened)
    return exports.filled_in(answer, opened.exports) if opened.exports else answer


def _sendable(body: dict[str, Any]) -> ExecutionResult:
    return ExecutionResult(body["data"], _errors(body.get("errors", [])) or None, body.get("extensions"))


def _errors(formatted: list[dict[str, Any]]) -> list[graphql.GraphQLError]:
    return [graphql.GraphQLError(e["message"], path=e.get("path"), extensions=e["extensions"]) for e in formatted]
