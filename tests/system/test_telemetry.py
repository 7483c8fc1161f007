"""Traces and error reports, as a local collector receives them from real processes."""

import gzip
import json
import re
import subprocess
import threading
from contextlib import nullcontext
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psycopg
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from games.engine.cards import Card
from ohno_service import telemetry
from ohno_service.base import tracing
from ohno_service.config.environment import WrongSetting
from tests.support.clients import OverHttp, Person, refused
from tests.support.services import OHNO, Server, clean_environment, wait_for
from tests.support.tables import USUAL, ask, play, start

# Postgres quotes the whole row in its error, with the name or the cards.
BREAK_RENAMES = "ALTER TABLE players_player ADD CONSTRAINT no_quixote CHECK (display_name <> 'Quixote')"
BREAK_BOTS = "ALTER TABLE games_action ADD CONSTRAINT no_bots CHECK (by <> 'BOT')"


@pytest.fixture
def collector():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            body = gzip.decompress(body) if self.headers["Content-Encoding"] == "gzip" else body
            if self.path == "/v1/traces":
                server.traces.append(ExportTraceServiceRequest.FromString(body))
            else:
                server.reports.append(body.decode())
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.traces, server.reports, server.address = [], [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.postgres
def test_they_cover_requests_graphql_sql_and_tasks_and_hold_no_token_name_address_or_card(deployment, collector):
    def spans():
        batches = (each for trace in collector.traces for each in trace.resource_spans)
        return [span for batch in batches for scope in batch.scope_spans for span in scope.spans]

    def path(span, by_id):
        return (*path(by_id[span.parent_span_id], by_id), span.name) if span.parent_span_id in by_id else (span.name,)

    def paths():
        by_id = {span.span_id: span for span in spans()}
        return {path(span, by_id) for span in by_id.values()}

    on = {
        "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://{collector.address}",
        "OTEL_BSP_SCHEDULE_DELAY": 200,
        "SENTRY_DSN": f"http://key@{collector.address}/1",
        "no_proxy": "*",
    }
    with Server(**deployment, **on, OHNO_TRUSTED_PROXIES=1) as server:
        with psycopg.connect(deployment["DATABASE_URL"], autocommit=True) as database:
            database.execute(BREAK_RENAMES)
            database.execute(BREAK_BOTS)
        zed = Person("rest", OverHttp(server.url)).guest("Zedekiah")
        zed.start_email_login(email="zedekiah@example.com")
        game = start(zed, bots=["EASY"], deck=USUAL)
        play(zed.using("graphql"), game, ask(1, "bear"))
        zed.send("GET", "/join/ZEDEKIAH?name=Zedekiah", headers={"X-Forwarded-For": "203.0.113.77"})
        zed.send("POST", "/graphql", {"query": "query Zedekiah { Zedekiah: me { id } }"})
        for style in ("rest", "graphql"):
            with refused("INTERNAL"):
                zed.using(style).update_me(display_name="Quixote")

        wanted = {
            ("POST /api/v1/guests", "INSERT"),
            ("POST /graphql", "mutation makeMove", "WITH"),
            ("POST /graphql", "mutation updateMe", "UPDATE"),
            ("GET /join/<str:typed>",),
            ("task games.play_bots", "WITH"),
        }
        wait_for(lambda: wanted <= paths(), what="the spans")
        wait_for(lambda: [(sent := "".join(collector.reports)).count("no_quixote"), "no_bots" in sent] == [2, True])

    reports = [json.loads(each.splitlines()[2]) for each in collector.reports if '"exception"' in each]
    assert {each["exception"]["values"][-1]["type"] for each in reports} == {"IntegrityError"}
    for frame in (
        f for each in reports for error in each["exception"]["values"] for f in error["stacktrace"]["frames"]
    ):
        for source_lines in ("pre_context", "context_line", "post_context"):
            frame.pop(source_lines, None)
    everything = json.dumps(reports) + "".join(map(str, collector.traces)) + server.log
    everything = everything.replace("To: zedekiah@example.com", "")  # Mail is printed, for want of a server.
    secrets = [zed.token, "zedekiah", "quixote(?<!no_quixote)", r"203\.0\.113", *(rf"\b{card}\b" for card in Card)]
    assert re.findall("|".join(secrets), everything, re.IGNORECASE) == []
    assert '"constraint": "no_bots"' in server.log


@pytest.mark.once
@pytest.mark.parametrize("name", ["SENTRY_DSN", "OTEL_EXPORTER_OTLP_ENDPOINT"])
def test_a_wrong_address_stops_the_command_with_one_line(tmp_path, name):
    environment = clean_environment(OHNO_DATA_DIR=tmp_path, **{name: "collector"})

    (line,) = subprocess.run([*OHNO, "doctor"], env=environment, capture_output=True, text=True).stderr.splitlines()

    assert line.startswith(f"ohno: {name} must")


@pytest.mark.once
@pytest.mark.parametrize(
    ("given", "outcome"),
    [
        ({"TRACES_EXPORTER": " None "}, False),
        ({"SDK_DISABLED": "true", "TRACES_EXPORTER": "zipkin"}, False),
        ({"TRACES_EXPORTER": "otlp", "EXPORTER_OTLP_ENDPOINT": ""}, True),
        ({"EXPORTER_OTLP_PROTOCOL": "grpc", "EXPORTER_OTLP_TRACES_PROTOCOL": "http/protobuf"}, True),
        ({"TRACES_EXPORTER": "console"}, "OTEL_TRACES_EXPORTER must be otlp"),
        ({"EXPORTER_OTLP_PROTOCOL": "grpc"}, "OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf"),
        ({"EXPORTER_OTLP_TRACES_PROTOCOL": "http/json"}, "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL must be"),
    ],
)
def test_each_standard_variable_that_chooses_an_exporter_is_heeded_or_refused(monkeypatch, given, outcome):
    started = []
    monkeypatch.setattr(tracing, "start", lambda: started.append(True))
    for name, value in {"EXPORTER_OTLP_ENDPOINT": "http://127.0.0.1:4318", **given}.items():
        monkeypatch.setenv(f"OTEL_{name}", value)

    with pytest.raises(WrongSetting, match=outcome) if isinstance(outcome, str) else nullcontext():
        telemetry.start()

    assert started == [True] * (outcome is True)
