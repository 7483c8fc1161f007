"""An app whose users are signed in by the studio's own server."""

import json

from tests.clients.programs import run
from tests.support.families import child_of
from tests.support.services import ROOT, wait_for
from tests.support.studio import Studio, prepare_review
from tests.support.tables import start


def test_a_guest_becomes_the_studios_user_and_a_purchase_reaches_the_running_app(app, server, ann, bob):
    studio, game = Studio.at(server), start(ann, bob)
    prepare_review(server)
    phone = app(ann).live()
    studio.put("u1", display_name="Anna")

    reply = studio.call("POST", "/players/u1/tokens", {"guest_token": ann.token})
    added = phone.get("ohno.profiles.add(reply, { replacing: guestId })", reply=reply, guestId=ann.id)

    assert added["displayName"] == "Anna"
    phone.until("ohno.home.get().me?.displayName === 'Anna' && ohno.home.get().games[0]?.id === id", id=game["id"])
    phone.live()
    studio.put("u1", display_name="Annie", app_data={"sea_theme": True})
    assert phone.until("ohno.home.get().me.appData.sea_theme && ohno.profiles.current().displayName") == "Annie"
    assert phone.get("ohno.status.get().meta.appConfig") == {"shop": True}


def test_a_studios_user_gets_the_devices_language_and_zone_and_her_child_gets_her_purchase(app, server):
    studio, phone = Studio.at(server), app(language="es", timeZone="Europe/Madrid")
    studio.put("u2", is_parent=True)

    phone.get("ohno.profiles.add(reply)", reply=studio.call("POST", "/players/u2/tokens"))
    assert phone.until("ohno.home.get().me?.language === 'es' && ohno.home.get().me.timeZone") == "Europe/Madrid"

    phone.get("ohno.signIn('addChild', { displayName: 'Kit' })")
    phone.until("ohno.home.get().me?.displayName === 'Kit'")
    studio.call("PATCH", "/players/u2", {"family_data": {"sea_theme": True}})
    assert phone.until("ohno.home.get().me.familyData[0]") == {"sea_theme": True}


def test_the_packages_types_fit_what_the_server_api_really_gives(installed, server, api, bob):
    studio = Studio.at(server)
    kit = child_of(studio.user(api, "u3", is_parent=True))
    bob.resign(start(kit, bob))
    bob.leave_game(bob.create_game(seats=2))
    kit.report_player(player_id=bob.id, reason="BAD_NAME")
    wait_for(lambda: studio.events("game.cancelled"))
    replies = {
        "StudioPlayer": studio.call("GET", "/players/u3"),
        "SignedIn": studio.call("POST", "/players/u3/tokens"),
        "GamePage": studio.call("GET", "/players/u3/games"),
        "EventPage": studio.call("GET", "/events?limit=200"),
    }
    lines = [f"({json.dumps(reply)}) satisfies Server.{name};" for name, reply in replies.items()]
    (installed / "server.mts").write_text(SERVER_CODE + "\n".join(lines))
    options = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext"]

    assert run(ROOT / ".ci/javascript/node_modules/.bin/tsc", *options, "server.mts", cwd=installed) == []


SERVER_CODE = """
import type * as Server from "ohno-client/server";

const winner = (event: Server.ServerEvent) => event.type === "game.finished" && event.data.winner_seat;
// @ts-expect-error
const early = (event: Server.ServerEvent) => event.type === "game.started" && event.data.winner_seat;
({ family_data: { theme: "sea" }, email: null }) satisfies Server.PlayerInput;
// @ts-expect-error
({ familyData: {} }) satisfies Server.PlayerInput;
"""
