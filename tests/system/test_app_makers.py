"""What app makers rely on, against a real server: the guide, the flat OpenAPI document and the fuzzer."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import jsonschema_rs
import pytest

from ohno_service.api.rest import flat_schema
from ohno_service.api.rest.root import api as rest
from tests.support.clients import OverHttp, Person
from tests.support.services import ROOT, Server, clean_environment, free_port
from tests.support.tables import actions, play_out, start

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"OHNO_SANDBOX": 1, "OHNO_RATE_LIMITS": "off", "OHNO_WEBHOOK_PRIVATE_HOSTS": "127.0.0.1"}
    with Server(OHNO_DATA_DIR=(folder := tmp_path_factory.mktemp("data")), **settings) as running:
        running.folder = folder
        yield running
        assert "Traceback" not in running.log


def run(*command, server, **options):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = clean_environment(OHNO_URL=server.url, OHNO_DATA_DIR=server.folder, PATH=path)
    result = subprocess.run(command, capture_output=True, text=True, env=environment, **options)
    assert result.returncode == 0, result.stdout[-8000:] + result.stderr[-4000:]
    return result.stdout


@pytest.mark.curl
@pytest.mark.parametrize("page", ["README.md", "docs/app-guide.md", "docs/studio.md"])
def test_the_requests_in_the_docs_run_and_print_what_the_docs_say(server, page):
    blocks = re.findall(r"^```bash\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    script = re.sub(r"\b9000\b", str(free_port()), "\n".join(blocks)).replace("http://127.0.0.1:8000", server.url)
    promised = re.findall(r"^# => (.*)$", script, re.MULTILINE)

    printed = run("bash", "-euo", "pipefail", "-c", script, server=server).splitlines()

    assert promised
    assert len(printed) == len(promised)
    for line, promise in zip(printed, promised, strict=True):
        assert re.fullmatch(re.escape(promise).replace("…", ".*"), line)


def test_the_flat_document_has_no_union_and_describes_a_whole_game(server):
    reply = httpx.get(f"{server.url}/api/v1/openapi-flat.json", trust_env=False)
    api = Person("rest", OverHttp(server.url))
    ann, bob = api.guest("Ann"), api.guest("Bob")
    played = actions(ann, play_out([ann, bob], start(ann, bob)))

    document = reply.json()
    assert document["paths"].keys() == rest.get_openapi_schema()["paths"].keys()
    assert '"oneOf"' not in reply.text
    schemas = document["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/(\w+)"', reply.text)) <= schemas.keys()
    schemas["Event"]["additionalProperties"] = False  # So that a field left out of it is noticed.
    validator = jsonschema_rs.validator_for({"$ref": "#/components/schemas/Action", "components": {"schemas": schemas}})
    assert len(played) > 10
    assert [error.message for action in played for error in validator.iter_errors(action)] == []


def test_the_flat_document_warns_generated_code_off_every_stream_and_every_304():
    document = flat_schema.flatten(rest.get_openapi_schema())
    reads = {path: each["get"] for path, each in document["paths"].items() if "get" in each}

    conditions = [each for read in reads.values() for each in read["parameters"] if each["name"] == "If-None-Match"]
    streams = [read for path, read in reads.items() if path.endswith("/events")]

    assert conditions
    assert streams == [read for read in reads.values() if read.get("deprecated")]
    assert all(each["deprecated"] and "Use `sync`" in each["description"] for each in [*streams, *conditions])


def test_the_guide_calls_no_stream_and_expects_no_304():
    commands = "".join(re.findall(r"^```bash\n(.*?)^```", (ROOT / "docs/app-guide.md").read_text(), re.DOTALL | re.M))

    assert "/sync?since=" in commands
    assert re.findall("/events|If-None-Match", commands) == []


def test_a_new_kind_of_event_may_not_give_a_field_a_second_type():
    document = json.loads(json.dumps(rest.get_openapi_schema()))
    document["components"]["schemas"]["Drew"]["properties"]["seat"]["type"] = "string"

    with pytest.raises(TypeError, match="DREW gives `seat` a second type"):
        flat_schema.flatten(document)


@pytest.mark.slow
@pytest.mark.parametrize("schema", ["api/v1/openapi.json", "graphql"])
@pytest.mark.full
def test_schemathesis_finds_no_500_and_no_reply_outside_the_schema(server, tmp_path, schema):
    api = Person("rest", OverHttp(server.url))
    ann, bob = api.guest("Ann"), api.guest("Bob")
    known = {"game_id": start(ann, bob)["id"], "player_id": bob.id}
    environment = [
        "env",
        f"PYTHONPATH={ROOT}",
        "SCHEMATHESIS_HOOKS=tests.support.fuzzing",
        f"KNOWN={json.dumps(known)}",
    ]
    checks = (
        "no_fault"
        if schema == "graphql"
        else "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    )
    # Streams never end, and the others would end the token.
    left_out = "/events$|(DELETE /api/v1/me|{device_id}|sign-out|deleteMe|signOut)$"

    report = run(
        *environment,
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/{schema}", "--no-color"),
        *("--header", f"Authorization: Bearer {ann.token}", "--checks", checks, "--exclude-name-regex", left_out),
        *("--seed", "1", "--max-examples", "10", "--phases", "fuzzing", "--generation-database", "none"),
        *("--suppress-health-check", "all"),
        server=server,
        cwd=tmp_path,
    )

    assert int(re.search(r"Tested: (\d+)", report)[1]) > 60
    assert ann.get_me()["id"] == ann.id
