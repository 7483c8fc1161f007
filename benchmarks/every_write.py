"""Making, as the veteran, every kind of write that does not end their account."""

from datetime import UTC, datetime, timedelta
from typing import Any

from benchmarks.meter import Meter
from benchmarks.registers import REGISTERS
from benchmarks.veteran import Veteran


class Writer:
    def __init__(self, meter: Meter, token: str) -> None:
        self.meter, self.token = meter, token

    def __call__(self, route: str, *ids: str, **body: object) -> Any:
        """Send a request to `route`, with its braces filled by `ids`, and return the reply.

        The cost is recorded under the route and the names of the body's fields.
        """
        method, path = route.split()
        name = " ".join([route, *body])
        return self.meter.send(name, self.token, method, f"/api/v1{path.format(*ids)}", body or {})

    def guest(self) -> "tuple[Writer, str]":
        made = self("POST /guests", display_name="Newcomer", birth_year=1980)
        return Writer(self.meter, made["token"]), made["player"]["id"]

    def mailed_code(self, email: str) -> str:
        return str(
            self.meter.send("the mailed code", self.token, "GET", f"/api/v1/sandbox/email-code?email={email}")["code"]
        )


def make(meter: Meter, veteran: Veteran, values: dict[str, str]) -> None:
    me, partner = Writer(meter, veteran.token), Writer(meter, veteran.partner)
    _settings(me)
    _playing(me, partner, veteran)
    _meeting(me, partner, veteran)
    _people(me, veteran)
    _groups(me, values)
    _family(me, values["child_id"])


def as_a_studio(server: Writer) -> None:
    """Call each route of the server API. The veteran must have the external id `veteran`.

    No worker runs, so nothing is posted to the webhook.
    """
    server("PUT /server/players/{}", "one", display_name="One", is_parent=True, app_data={"theme": "x" * 4000})
    server("PATCH /server/players/{}", "one", family_data={"theme": "x" * 4000}, email="one@example.com")
    server("GET /server/players/{}", "one")
    assert len(server("GET /server/players/{}/games?limit=200", "veteran")["items"]) == 200
    server("POST /server/players/{}/tokens", "one", guest_token=Writer(server.meter, "none").guest()[0].token)
    server("DELETE /server/players/{}", "one")
    assert len(server("GET /server/events?limit=200")["items"]) == 200
    webhook = server("POST /server/webhooks", url="http://127.0.0.1/events")["id"]
    server("GET /server/webhooks")
    server("POST /server/webhooks/{}/secret", webhook)
    server("DELETE /server/webhooks/{}", webhook)


def _settings(me: Writer) -> None:
    me("PATCH /me")
    me("PATCH /me", display_name="Veteran")
    me("PATCH /me", quiet_hours={"start": "21:00", "end": "07:00"})
    me("PATCH /me", birth_year=1980)
    me("PUT /me/vacation", until=(datetime.now(UTC) + timedelta(days=3)).isoformat())
    me("DELETE /me/vacation")
    me("PUT /me/device", name="Phone")
    me("PUT /me/push-address", channel="EXPO", token="ExponentPushToken[veteran]")
    me("DELETE /me/push-address")
    me("PATCH /me/alert-preferences", changes=[{"kind": "YOUR_TURN", "channel": "EMAIL", "enabled": False}])
    me("PUT /me/rating", listed=False)
    me("POST /me/friend-code")
    me("POST /auth/nonce")
    me("POST /notifications/read")


def _playing(me: Writer, partner: Writer, veteran: Veteran) -> None:
    game_id = veteran.running.game_id
    partner("POST /games/{}/more-time", game_id)
    partner("POST /games/{}/nudge", game_id)
    me("POST /games/{}/reactions", game_id, emote="HELLO")
    me("POST /games/{}/cheers", game_id, emote="HELLO")
    me("PUT /games/{}/muted", game_id, muted=True)
    me("POST /games/{}/return", game_id)
    game = me("POST /games/{}/seen", game_id)
    me("POST /games/{}/moves", game_id, **game["legal_moves"][0], expected_version=game["version"])
    me("PUT /games/{}/plan", game_id, moves=game["legal_moves"][:1] * 20, sure_moves_first=True)
    me("POST /sandbox/games/{}/expire-turn", game_id)
    me("POST /games/{}/resign", game_id)


def _meeting(me: Writer, partner: Writer, veteran: Veteran) -> None:
    """Make the lobby, invitation and matchmaking writes, one game at a time: the veteran has room for no more."""
    lobby = me("POST /games", seats=5, invite=veteran.friend_ids[2:5])["id"]
    me("POST /invitations/{}/withdraw", me("POST /games/{}/invitations", lobby, player_id=veteran.friend_ids[5])["id"])
    me("POST /games/{}/invite-code", lobby)
    bot = me("POST /games/{}/bots", lobby, level="EASY")["seats"][-1]
    me("DELETE /games/{}/players/{}", lobby, bot["id"])
    me("POST /games/{}/bots", lobby, level="EASY")
    me("POST /games/{}/start", lobby)
    me("POST /games/{}/resign", lobby)
    me("POST /games/{}/leave", me("POST /matchmaking", seats=2)["id"])
    me("POST /games/{}/leave", me("POST /games/{}/rematch", veteran.finished.game_id)["id"])

    host, _ = me.guest()
    joined = me("POST /games/join", invite_code=host("POST /games", seats=3)["invite_code"])
    me("POST /games/{}/leave", joined["id"])
    for answer in ("decline", "accept"):
        lobby = partner("POST /games", seats=3)["id"]
        asked = partner("POST /games/{}/invitations", lobby, player_id=joined["seats"][-1]["player"]["id"])
        me(f"POST /invitations/{{}}/{answer}", asked["id"])
        partner("POST /games/{}/leave", lobby)


def _people(me: Writer, veteran: Veteran) -> None:
    friends, (newcomer, _) = veteran.friend_ids, me.guest()
    me("POST /friends", friend_code=newcomer("POST /me/friend-code")["code"])
    me("DELETE /friends/{}", friends[1])
    me("POST /blocks", player_id=friends[0])
    me("DELETE /blocks/{}", friends[0])
    me("POST /reports", player_id=friends[6], reason="OTHER")
    me("POST /me/email/start", email="new@example.com")
    me("POST /me/email/confirm", email="new@example.com", code=me.mailed_code("new@example.com"))


def _groups(me: Writer, values: dict[str, str]) -> None:
    """Make the writes of the organiser of a full group, whose season is running."""
    group, season = values["group_id"], values["season_id"]
    pupil = me("GET /groups/{}/pupils", group)["items"][0]["player"]["id"]
    for text in REGISTERS:
        me("POST /groups/register", text=text)
    me("PATCH /groups/{}/pupils/{}", group, pupil, name="Mia")
    me("POST /groups/{}/pupils/{}/login-code", group, pupil)
    for method in ("DELETE", "PUT"):
        me(method + " /seasons/{}/players/{}", season, pupil)
    me("DELETE /groups/{}/members/{}", group, pupil)
    (newcomer, newcomer_id), code = (
        me.guest(),
        me("PATCH /groups/{}", group, name="Big", new_join_code=True)["join_code"],
    )
    newcomer("POST /groups/preview", code=code)
    newcomer("POST /groups/join", code=code)
    me("POST /groups/{}/members/{}/approve", group, newcomer_id)
    me("PATCH /groups/{}/members/{}", group, newcomer_id, role="MEMBER")
    me("POST /seasons/{}/end-round", season, round=1)
    me("DELETE /seasons/{}", season)
    me("POST /groups/{}/seasons", group, rounds=2, player_ids=values["players"].split()[1:29])
    me("POST /groups/{}/pupils", other := me("POST /groups", name="Next")["id"], names=["Pupil"] * 199)
    me("POST /groups/{}/seasons", other, rounds=2)
    for each in (group, other):
        me("DELETE /groups/{}", each)


def _family(me: Writer, child_id: str) -> None:
    me("PATCH /me/children/{}", child_id, display_name="Kitty")
    me("POST /me/children/{}/consents", child_id, kind="STRANGERS", agreed=True)
    code = me("POST /me/children/{}/pairing-code", child_id)["code"]
    child = Writer(me.meter, me.guest()[0]("POST /auth/pair", code=code)["token"])
    friend, friend_id = me.guest()
    child("POST /friends", friend_code=friend("POST /me/friend-code")["code"])
    me("POST /me/children/{}/friends/{}/approve", child_id, friend_id)
    child("POST /auth/sign-out")
    me("POST /me/children/{}/tokens", child_id)
    me("PUT /me/children/{}/alerts", child_id, game_ends=True)
    friend("POST /auth/email/start", email="dad@example.com")
    friend("POST /auth/email/confirm", email="dad@example.com", code=friend.mailed_code("dad@example.com"))
    friend(
        "POST /me/guardianships",
        code=me("POST /me/children/{}/guardian-code", child_id, email="dad@example.com")["code"],
    )
    me("DELETE /me/children/{}/guardians/{}", child_id, friend_id)
    devices = me.meter.send("GET /me/devices", me.token, "GET", "/api/v1/me/devices")["items"]
    me("DELETE /me/devices/{}", next(each["id"] for each in devices if not each["current"]))
    me("DELETE /me/children/{}", child_id)
    friend("POST /me/pairing-code")
