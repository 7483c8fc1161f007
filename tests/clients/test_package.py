"""The package as a studio gets it."""

import re

import graphql
import pytest

from players.notifications import kinds
from tests.clients.apps import Thrown
from tests.clients.programs import run
from tests.support.services import ROOT


def test_the_readmes_first_example_plays_a_whole_game_from_the_tarball(installed, server):
    readme = (installed / "node_modules/ohno-client/README.md").read_text()
    example = re.search(r"```js\n(.*?)```", readme, re.DOTALL)[1]
    (installed / "play.mjs").write_text(example.replace("http://127.0.0.1:8000", server.url))

    printed = run("node", "play.mjs", cwd=installed)

    assert len(example.splitlines()) <= 24
    assert re.fullmatch(r"Seat [01] wins: -?\d+ to -?\d+", printed[-1])
    assert any("asks for" in line for line in printed)
    assert [each.name for each in (installed / "node_modules").glob("[!.]*")] == ["ohno-client"]


def test_every_operation_of_the_schema_has_a_valid_document(app, installed):
    schema = graphql.build_schema((ROOT / "docs/schema.graphql").read_text())
    script = """
        import { documentFor } from "./node_modules/ohno-client/src/documents.js";
        import { OPERATIONS } from "./node_modules/ohno-client/src/generated/operations.js";
        for (const [name, { path }] of Object.entries(OPERATIONS))
          console.log(documentFor(name, Object.assign({}, ...Object.values(path))).query);"""

    documents = run("node", "--input-type=module", "--eval", script, cwd=installed)

    assert [error for each in documents for error in graphql.validate(schema, graphql.parse(each))] == []
    assert {*schema.query_type.fields, *schema.mutation_type.fields} <= set(app().get("Object.keys(ohno.api)"))


def test_every_read_that_needs_no_argument_fits_the_services_limits(app, ann):
    schema = graphql.build_schema((ROOT / "docs/schema.graphql").read_text())
    reads = {
        name: {"first": 200} if "first" in field.args else {}
        for name, field in schema.query_type.fields.items()
        if not any(map(graphql.is_required_argument, field.args.values()))
    }
    code = "Promise.all(Object.entries(reads).map(([name, args]) => ohno.api[name](args).then(() => null, String)))"

    assert set(app(ann, timeoutMs=30000).get(code, reads=reads)) == {None}


def test_wrong_use_is_refused_with_its_cause(app):
    nobody = app()
    for code, words in [
        ("library.createClient({ url: 'play.example.com' })", "url must start with http"),
        ("library.createClient({ url: 'https://play.example.com/api/v1/' })", "the service's root"),
        ("library.createClient(options)", "Pass randomBytes"),
        ("ohno.api.createGame({ seets: 2 })", "takes seats, "),
        ("ohno.api.createGame({})", "createGame needs seats"),
        ("ohno.openGame('any')", "Nobody is signed in"),
        ("ohno.enqueue('deleteMe', {})", "no write to a game"),
    ]:
        with pytest.raises(Thrown, match=words):
            nobody.get(code)


def test_each_kind_of_push_leads_where_its_link_does(app):
    ids, screens = (
        {"game_id": "G", "invitation_id": "I", "child_id": "C", "group_id": "R"},
        {"games": "game", "invitations": "invitation", "groups": "group"},
    )
    paths = [about.path.format(**ids) for about in kinds.KINDS.values()]
    pushes = [{"url": f"https://x.example{path}?as=P&n=N", "player_id": "P", "notification_id": "N"} for path in paths]
    later = {**pushes[0], "url": "https://x.example/trophies/T?as=P&n=N"}

    routes = app().get("pushes.map(library.routePush)", pushes=[*pushes, later])

    for path, route in zip([*paths, "/inbox"], routes, strict=True):
        _, place, which, *_ = [*path.split("/"), None]
        assert route == {"screen": screens.get(place, place), "id": which, "playerId": "P", "notificationId": "N"}


def test_an_invite_link_leads_to_joining_however_it_comes(app):
    links = [
        "https://x.example/join/AB12",
        "ohno://join/AB12/",
        "https://x.example/#/join/AB12?utm=1",
        "exp://h:1/--/join/AB12",
        "Come and play (https://x.example/join/AB12).",
    ]

    routes = app().get("links.map(library.routeLink)", links=[*links, "https://x.example/about"])

    assert [route and (route["screen"], route["id"]) for route in routes] == [*[("join", "AB12")] * 5, None]
