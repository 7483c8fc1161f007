"""No change may break a program that was written against the released schemas in tests/released."""

import copy
import json

import graphql
import pytest

from tests.support.openapi_changes import breaking_changes
from tests.support.services import ROOT
from tests.upgrade.releases import RELEASES

pytestmark = pytest.mark.once


def both(release, name, parse):
    return [parse((folder / name).read_text()) for folder in (release, ROOT / "docs")]


def test_the_graphql_schema_has_no_breaking_change(release):
    assert graphql.find_breaking_changes(*both(release, "schema.graphql", graphql.build_schema)) == []


def test_the_openapi_file_has_no_breaking_change(release):
    assert breaking_changes(*both(release, "openapi.json", json.loads)) == []


@pytest.mark.parametrize(
    ("change", "breaks"),
    [
        (lambda paths, schemas: paths["/api/v1/games"].pop("post"), True),
        (lambda paths, schemas: paths["/api/v1/games"]["get"]["parameters"].pop(), True),
        (lambda paths, schemas: paths["/api/v1/meta"]["get"].update(security=[{"Bearer": []}]), True),
        (lambda paths, schemas: schemas["Seat"]["properties"].pop("points"), True),
        (lambda paths, schemas: schemas["Asked"]["properties"]["seat"].update(type="string"), True),
        (lambda paths, schemas: schemas["Game"]["properties"].update(version={"anyOf": [{"type": "null"}]}), True),
        (lambda paths, schemas: schemas["NewGame"]["required"].append("bots"), True),
        (lambda paths, schemas: schemas["NewGame"]["properties"]["seats"].update(minimum=3), True),
        (lambda paths, schemas: schemas["BotLevel"]["enum"].remove("EASY"), True),
        (lambda paths, schemas: schemas["BotLevel"]["enum"].append("GENIUS"), False),
        (lambda paths, schemas: schemas["Game"]["properties"].update(new={"type": "string"}), False),
        (lambda paths, schemas: schemas["NewGame"]["properties"].update(new={"type": "string"}), False),
        (lambda paths, schemas: schemas["Event"]["oneOf"].append({"type": "object", "title": "New"}), False),
    ],
)
def test_the_openapi_check_tells_breaking_changes_from_additions(change, breaks):
    old, _ = both(RELEASES[0], "openapi.json", json.loads)
    new = copy.deepcopy(old)
    change(new["paths"], new["components"]["schemas"])

    assert bool(breaking_changes(old, new)) == breaks
