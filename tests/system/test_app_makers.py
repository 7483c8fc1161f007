"""What app makers rely on, against a real server: the guide, the example clients, the audit and the fuzzer."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.clients import OverHttp, Person
from tests.support.services import ROOT, Server, clean_environment
from tests.support.tables import start

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(OHNO_DATA_DIR=tmp_path_factory.mktemp("data"), OHNO_SANDBOX=1, OHNO_RATE_LIMITS="off") as running:
        yield running
        assert "Traceback" not in running.log


def run(*command, server, **options):
    environment = clean_environment(OHNO_URL=server.url)
    result = subprocess.run(command, capture_output=True, text=True, env=environment, **options)
    assert result.returncode == 0, result.stdout[-8000:] + result.stderr[-4000:]
    return result.stdout


@pytest.mark.curl
@pytest.mark.parametrize("page", ["README.md", "docs/app-guide.md"])
def test_the_requests_in_the_docs_run_and_print_what_the_docs_say(server, page):
    blocks = re.findall(r"^```bash\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    script = "\n".join(blocks).replace("http://127.0.0.1:8000", server.url)
    promised = re.findall(r"^# => (.*)$", script, re.MULTILINE)

    printed = run("bash", "-euo", "pipefail", "-c", script, server=server).splitlines()

    assert promised
    assert len(printed) == len(promised)
    for line, promise in zip(printed, promised, strict=True):
        assert re.fullmatch(re.escape(promise).replace("…", ".*"), line)


@pytest.fixture(scope="module")
def example(server, tmp_path_factory):
    """Built in a copy, so that the checkout stays clean."""
    copy = tmp_path_factory.mktemp("checkout")
    built = shutil.ignore_patterns("node_modules", "dist", "generated")
    for folder in ("examples", "docs"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=built)
    for command in (["ci", "--no-audit", "--no-fund", "--ignore-scripts"], ["run", "build"]):
        run("npm", *command, server=server, cwd=copy / "examples/typescript")
    return lambda script: run("npm", "run", "--silent", script, server=server, cwd=copy / "examples/typescript")


@pytest.mark.node
@pytest.mark.slow
def test_the_apollo_client_plays_a_game(example):
    assert re.fullmatch(r"Seat [01] wins\. Scores: -?\d+, -?\d+", example("play").splitlines()[-1])


@pytest.mark.node
@pytest.mark.slow
def test_the_client_generated_from_the_openapi_file_makes_a_move(example):
    assert example("rest").startswith("Action 4: ASKED")


@pytest.mark.node
@pytest.mark.slow
def test_the_graphql_over_http_audit_passes_every_must_and_should(example):
    results = json.loads(example("audit"))

    assert len(results) > 50
    assert [each["name"] for each in results if each["status"] != "ok" and not each["name"].startswith("MAY")] == []


@pytest.mark.slow
@pytest.mark.parametrize("schema", ["api/v1/openapi.json", "graphql"])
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
