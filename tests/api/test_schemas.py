"""The two schemas: checked in, described, and alike."""

import json
import re

import graphql
import pytest
from django.core.management import call_command

from ohno_service import __version__
from ohno_service.api.graphql.operations import CORE_SCHEMA
from ohno_service.api.rest.root import api
from sdk import generate, generate_server
from tests.support.clients import NESTED, STREAMS, Person, operations, selection, twin
from tests.support.clock import sweep
from tests.support.services import ROOT
from tests.support.tables import play_out, start

pytestmark = pytest.mark.once


@pytest.mark.parametrize("name", ["schema.graphql", "openapi.json"])
def test_the_checked_in_schema_is_current(tmp_path, name):
    call_command("export_schemas", tmp_path)

    assert (ROOT / "docs" / name).read_text() == (tmp_path / name).read_text(), "Run `make schemas`."


def test_the_client_library_is_of_this_schema_and_this_version():
    written = generate.files(graphql.build_schema((ROOT / "docs/schema.graphql").read_text()))
    written |= generate_server.files(json.loads((ROOT / "docs/openapi-server.json").read_text()))

    assert {name: (ROOT / "sdk/src/generated" / name).read_text() for name in written} == written, "Run `make schemas`."
    assert json.loads((ROOT / "sdk/package.json").read_text())["version"] == __version__


def test_every_rest_operation_has_a_graphql_twin_and_the_other_way_round():
    roots = (CORE_SCHEMA.query_type, CORE_SCHEMA.mutation_type, CORE_SCHEMA.subscription_type)

    twins = {STREAMS.get(name) or twin(name) for name in operations() if name not in NESTED}

    assert twins | {"node", "syncUpdates"} == {name for root in roots for name in root.fields}


def test_every_graphql_type_field_and_argument_is_described():
    bare = []
    for name, named in CORE_SCHEMA.type_map.items():
        if not graphql.is_introspection_type(named):
            fields = getattr(named, "fields", {})
            arguments = {f"{f}({a})": each for f in fields for a, each in getattr(fields[f], "args", {}).items()}
            bare += [
                f"{name}.{key}" for key, each in {"": named, **fields, **arguments}.items() if not each.description
            ]
    assert bare == []


def test_every_openapi_operation_parameter_and_field_is_described():
    schemas = api.get_openapi_schema()["components"]["schemas"]
    parts = {f"{name}.{key}": each for name in schemas for key, each in schemas[name].get("properties", {}).items()}
    for name, (_, _, operation) in operations().items():
        parts |= {name: operation, **{f"{name}({each['name']})": each for each in operation["parameters"]}}

    assert [name for name, each in {**schemas, **parts}.items() if not each.get("description")] == []
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(api.get_openapi_schema()))) <= set(schemas)


@pytest.mark.parametrize("path", ["/graphql", "/api/v1/docs"])
def test_the_explorers_load_nothing_from_another_origin(path):
    page = Person("rest").send("GET", path, headers={"Accept": "text/html"}).content.decode()

    sources = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page)
    assert len(sources) >= 3
    for source in sources:
        assert source.startswith("/static/")
        assert Person("rest").send("GET", source).status_code == 200


def test_the_shortcut_for_plain_selections_answers_as_graphql_core_does(db):
    ann = Person("graphql").guest()
    play_out([ann], start(ann, bots=["EASY"]), between=sweep)
    game = CORE_SCHEMA.type_map["Game"]
    plain = f"{selection(game)[1:-1]} __typename mine: hand actions {selection(game.fields['actions'].type)}"
    query = f"{{ games {{ nodes {{ {plain} ...More }} pageInfo {{ hasNextPage }} }} }}"
    query += " fragment More on Game { seats { bot } }"

    short, long = ann.query(query), ann.query(query.replace("mine: hand", "mine: hand @include(if: true)"))

    assert json.dumps(short) == json.dumps(long)
    assert short["data"]["games"]["nodes"][0]["result"]
