"""The short TypeScript examples, and the audit of GraphQL over HTTP."""

import json
import re

import pytest

from tests.clients.programs import run

pytestmark = pytest.mark.full


@pytest.fixture
def example(server, typescript):
    return lambda script: run("npm", "run", "--silent", script, cwd=typescript, OHNO_URL=server.url)


def test_the_apollo_client_plays_a_game(example):
    assert re.fullmatch(r"Seat [01] wins\. Scores: -?\d+, -?\d+", example("play")[-1])


def test_the_client_generated_from_the_openapi_file_makes_a_move(example):
    assert example("rest")[0].startswith("Action 4: ASKED")


def test_the_graphql_over_http_audit_passes_every_must_and_should(example):
    results = json.loads("\n".join(example("audit")))

    assert len(results) > 50
    assert [each["name"] for each in results if each["status"] != "ok" and not each["name"].startswith("MAY")] == []
