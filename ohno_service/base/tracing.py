"""OpenTelemetry spans. They cost nothing until `start`.

The spans are our own, because the stock instrumentations record paths, network addresses and the text of errors.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from django.db.backends.signals import connection_created

import ohno_service

_tracer: Any = None


def start() -> None:
    """Start tracing. The SDK reads its own variables for where to send, with which headers, and how much to sample."""
    global _tracer
    from opentelemetry import trace
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    ours = Resource.create({"service.name": "ohno", "service.version": ohno_service.__version__})
    provider = TracerProvider(resource=ours.merge(OTELResourceDetector().detect()))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    _tracer = provider.get_tracer("ohno")
    connection_created.connect(_watch_statements)


def span(name: str, attributes: dict[str, str] | None = None) -> AbstractContextManager[object]:
    """Return a context manager that traces its block. Neither argument may hold anything that a client sent."""
    return _span(name, attributes) if _tracer else nullcontext()


def request() -> Callable[[str, str, int], None] | None:
    """Begin the span of this task's HTTP request, and return a function that ends it, or None if tracing is off.

    That function takes the method, the route's pattern and the status.
    """
    if not _tracer:
        return None
    from opentelemetry import context, trace

    begun = _tracer.start_span("request", context.Context(), trace.SpanKind.SERVER)
    context.attach(trace.set_span_in_context(begun))

    def end(method: str, route: str, status: int) -> None:
        begun.update_name(f"{method} {route}")
        begun.set_attributes({"http.request.method": method, "http.route": route, "http.response.status_code": status})
        if status >= 500:
            begun.set_status(trace.StatusCode.ERROR)
        begun.end()

    return end


@contextmanager
def _span(name: str, attributes: dict[str, str] | None) -> Iterator[None]:
    from opentelemetry.trace import StatusCode

    no_error_text = {"record_exception": False, "set_status_on_exception": False}
    with _tracer.start_as_current_span(name, attributes=attributes, **no_error_text) as current:
        try:
            yield
        except Exception as error:
            current.set_attribute("error.type", type(error).__name__)
            current.set_status(StatusCode.ERROR)
            raise


def _watch_statements(connection: Any, **_: Any) -> None:
    if _statement not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _statement)


def _statement(execute: Callable[..., Any], text: Any, values: Any, many: bool, context: Any) -> Any:
    """Run an SQL statement in a span. The recorded text has placeholders, and none of the values."""
    from opentelemetry.trace import get_current_span

    if not (isinstance(text, str) and get_current_span().is_recording()):
        return execute(text, values, many, context)
    about = {"db.system.name": context["connection"].vendor, "db.query.text": text[:2000]}
    with _span(text.split(maxsplit=1)[0], about):
        return execute(text, values, many, context)
