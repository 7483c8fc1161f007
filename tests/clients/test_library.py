"""The client library's profiles, copy, recap, clock and pushes."""

import json
from functools import partial
from uuid import uuid4

import pytest

from ohno_service import __version__
from tests.clients import copies
from tests.clients.apps import Thrown
from tests.clients.proxy import Fate
from tests.support.families import child_of
from tests.support.people import befriend
from tests.support.services import wait_for
from tests.support.tables import USUAL, ask, play, start

EXPO = {"channel": "EXPO", "token": "ExponentPushToken[xxxxxxxxxxxxxxxxxxxxxx]"}
FOX = {"type": "ASK", "targetSeat": 1, "card": "FOX"}


@pytest.fixture
def game(ann, bob):
    return start(ann, bob, deck=USUAL)


@pytest.fixture
def email():
    return f"{uuid4().hex}@example.com"


@pytest.fixture
def mum(api, email):
    guest = api.guest("Mum")
    guest.start_email_login(email=email)
    guest.confirm_email_login(email=email, **api.get_sandbox_email_code(email=email))
    return guest


def test_a_guest_gets_the_apps_language_and_zone_and_is_not_kept_out_by_a_wrong_one(app):
    me = "ohno.playAsGuest().then(() => ohno.api.me()).then((me) => [me.language, me.timeZone])"

    assert app(language="es", timeZone="Europe/Madrid").get(me) == ["es", "Europe/Madrid"]
    assert app(language="es", timeZone="Etc/Unknown").get(me) == ["es", "UTC"]


def test_a_refusal_has_its_reason_and_words_in_the_apps_language(app, ann):
    with pytest.raises(Thrown) as thrown:
        app(ann, language="de").get("ohno.api.joinGame({ inviteCode: 'ZZZZZZZZ' })")

    error = thrown.value.error
    assert (error["name"], error["reason"]) == ("OhNoError", "WRONG_INVITE_CODE")
    assert error["userMessage"].startswith("Kein Spiel")


def test_coming_back_from_the_background_brings_the_recap_and_nothing_is_seen_before_it(app, ann, bob, game):
    phone = app(bob).live().sit_at(game)
    phone.do("ohno.setActive(false)")
    wait_for(lambda: bob.get_game(game)["seen_version"] == game["version"], what="the mark that leaving sends")

    play(ann, game, ask(1, "fox"))
    ann.react(game, emote="WOW")
    phone.until("ohno.home.get().unseenReactions.length")
    phone.do("ohno.setActive(true)")

    recap = phone.until("table.get().recap")
    assert (recap["cardsLost"], [each["emote"] for each in recap["reactions"]]) == (["FOX"], ["WOW"])
    phone.do("await sleep(2500); table.close()")
    assert (phone.noted("action"), bob.get_recap(game)["cards_lost"]) == ([], ["FOX"])
    phone.sit_at(game).do("table.dismissRecap()")
    phone.until("ohno.home.get().unseenReactions.length === 0")
    assert bob.get_recap(game)["actions"] == []


def test_an_action_that_was_cut_off_by_the_background_is_in_the_recap(app, ann, bob, game):
    phone = app(bob).live().sit_at(game, pause=1500)
    play(ann, game, ask(1, "fox"))
    phone.until("table.get().catchingUp")

    phone.do("ohno.setActive(false); ohno.setActive(true)")

    assert phone.until("table.get().recap")["cardsLost"] == ["FOX"]


def test_the_table_is_moved_on_by_each_action_to_where_the_service_has_it(app, ann):
    phone = app(ann).live().sit_at(ann.create_game(seats=3, bots=["EASY", "EASY"]))

    phone.do("""
        const cards = ({ hand, seats, pileCount }) =>
          [[...hand].sort(), pileCount, seats.map((s) => [s.handCount, s.sets.length])];
        let last = table.get();
        table.subscribe((now) => {
          if (last.catchingUp && !now.catchingUp) note("settled", cards(last.game), cards(now.game));
          last = now;
          table.play(now.game.legalMoves[0] ?? {});
        });
        table.play(last.game.legalMoves[0] ?? {})""")

    version = phone.until("table.get().game.result && table.get().game.version")
    numbers = [number for _, number in phone.noted("action")]
    assert numbers == list(range(numbers[0], version + 1))
    assert [worked_out for worked_out, _ in phone.noted("settled")] == [told for _, told in phone.noted("settled")]


def test_a_second_launch_asks_only_for_what_is_new_and_a_bad_token_reads_everything(app, proxy, ann, bob):
    phone = app(ann).live()
    phone.until("ohno.profiles.current().described")
    phone.do("await ohno.close()")
    phone.kill()
    game = start(ann, bob)
    proxy.arrivals.clear()

    phone.start().until("ohno.home.get().games.length")
    assert [request.path for *_, request in proxy.arrivals if not request.is_a_wait] == ["/api/v1/sync"]
    assert phone.get("[ohno.status.get().meta.version, ohno.home.get().me.player.id]") == [__version__, ann.id]

    phone.do("await ohno.close()")
    copy = phone.kill().folder / f"ohno.profile.{ann.id}.copy"
    copy.write_text(json.dumps({**json.loads(copy.read_text()), "token": "no longer good", "games": []}))
    assert phone.start().until("ohno.home.get().games[0]?.id") == game["id"]


def test_a_turn_takes_one_sync_and_its_moves_and_home_is_true_afterwards(app, proxy, ann, bob, game):
    play(ann, game, ask(1, "bear"))
    phone = app(bob, timeoutMs=20000).live()
    phone.until("ohno.profiles.current().described")
    proxy.arrivals.clear()

    phone.sit_at(game).do("table.dismissRecap(); await table.play({ type: 'ASK', targetSeat: 0, card: 'ZEBRA' })")

    assert [each.path.split("/")[-1] for *_, each in proxy.arrivals if not each.is_a_wait] == ["sync", "moves"]
    phone.do("table.close()")
    assert copies.differences(phone, bob, proxy.upstream) == []


def test_a_move_reaches_another_tab_of_the_same_device_and_the_other_player_needs_no_second_request(
    app, proxy, ann, bob, game
):
    phone, tab, other = (app(each, timeoutMs=20000).live().sit_at(game) for each in (ann, ann, bob))
    for each in (phone, tab, other):
        each.until("ohno.profiles.current().described")
    proxy.arrivals.clear()

    phone.get("table.play(move)", move=FOX)

    for each in (tab, other):
        assert wait_for(partial(each.noted, "action")) == [[game["id"], game["version"] + 1]]
    assert [each for _, sent, each in proxy.arrivals if "query" in each["query"] and bob.token in str(sent)] == []


def test_what_sync_brings_has_the_shape_that_graphql_gives(app, ann, bob, game):
    play(ann, game, ask(1, "bear"))
    ann.react(game, emote="WOW")
    befriend(ann, bob)
    ann.create_game(seats=2, invite=[bob.id])
    phone = app(bob).live().sit_at(game)

    read, home = phone.get("ohno.api.sync({ open: id })", id=game["id"]), phone.home

    names = {"games": "games", "invitations": "invitations", "inbox": "notifications", "unseenReactions": "reactions"}
    for ours, theirs in names.items():
        assert {each["id"]: each for each in home[ours]} == {each["id"]: each for each in read[theirs]} != {}
    assert (home["me"], phone.get("table.get().recap.actions")) == (read["me"], read["table"]["recap"]["actions"])
    assert phone.get("ohno.status.get().meta") | {"serverTime": 0} == read["meta"] | {"serverTime": 0}


def test_each_change_comes_to_on_update_by_itself(app, ann, bob, game):
    phone = app(bob).live()
    phone.do("ohno.onUpdate((update, live) => note('update', ...Object.keys(update), live))")
    heard = lambda *names: wait_for(lambda: all([name, True] in phone.noted("update") for name in names))  # noqa: E731

    play(ann, game, ask(1, "bear"))
    ann.react(game, emote="WOW")
    heard("game", "notification", "reaction")
    bob.mark_seen(game)
    bob.mark_notifications_read()
    bob.update_me(avatar="KOALA", play_forced_moves=True)
    heard("goneReactionId", "read", "me")
    lobby = ann.create_game(seats=3, invite=[bob.id])
    heard("invitation")
    bob.join_game(invite_code=lobby["invite_code"])
    heard("goneInvitationId")
    bob.leave_game(lobby)
    heard("goneGameId")


def test_a_table_starts_over_when_the_service_is_behind_it_as_after_a_restore(app, proxy, ann, game):
    phone = app(ann).live().sit_at(game)
    proxy.rewrite = lambda reply: json.loads(
        json.dumps(reply).replace('"version": ', '"version": 9').replace('"revision": ', '"revision": 9')
    )
    phone.get("ohno.api.game({ id }).then(() => ohno.home.get().games[0].version)", id=game["id"])
    proxy.rewrite = lambda reply: reply

    phone.until("table.get().canPlay && table.get().game.version === version", version=game["version"])

    assert phone.get("table.play(move)", move=FOX)
    phone.until("ohno.home.get().games[0].version === version + 1", version=game["version"])


def test_the_unread_count_covers_entries_that_are_too_old_to_be_held(app, ann, bob):
    for _ in range(103):
        ann.resign(start(ann, bob))
    phone, unread = app(bob, timeoutMs=20000).live(), lambda: bob.get_home()["unread_notifications"]
    assert (len(phone.home["inbox"]), len(phone.home["endedGames"])) == (100, 20)

    ann.resign(start(ann, bob))
    phone.until("ohno.home.get().unreadNotifications === count", count=unread())
    bob.mark_notifications_read(ids=[bob.list_notifications(limit=200)["items"][-2]["id"]])
    phone.until("ohno.home.get().unreadNotifications === count && count > 100", count=unread())
    bob.mark_notifications_read()
    phone.until("ohno.home.get().unreadNotifications === 0")


def test_a_revoked_token_takes_its_profile_its_copy_and_its_moves_off_the_device(app, proxy, ann, bob, game):
    proxy.fate = lambda request: Fate(sends=0 if request.is_a_move else 1)
    phone = app(ann, bob).live().sit_at(game)
    phone.do("table.play(move); await ohno.refresh()", move=FOX)

    ann.sign_out()

    phone.until("ohno.profiles.get().all.length === 1")
    assert phone.get("[ohno.profiles.current(), ohno.home.get().games]") == [None, []]
    stored = "".join(path.name + path.read_text() for path in phone.folder.glob("ohno.*"))
    assert (ann.token in stored, game["id"] in stored) == (False, False)


def test_a_guest_who_signs_in_keeps_their_games_and_their_unsent_move(app, proxy, api, ann, game, mum, email):
    proxy.fate = lambda request: Fate(
        sends=0 if request.is_a_move else 1, reply_delay=1.2 * ("confirm" in request["query"])
    )
    phone = app(ann, timeoutMs=9000).live().sit_at(game)
    phone.do("table.play(move); await ohno.api.startEmailLogin({ email })", move=FOX, email=email)
    code = api.get_sandbox_email_code(email=email)["code"]
    phone.do("ohno.profiles.subscribe(() => note('current', ohno.profiles.current()?.id ?? null))")

    phone.get("ohno.signIn('confirmEmailLogin', { email, code }, { merge: true })", email=email, code=code)
    proxy.fate = lambda request: Fate()

    phone.until("ohno.home.get().games[0]?.version === version + 1", version=game["version"])
    assert phone.get("ohno.profiles.get().all.map(({ id }) => id)") == [mum.id]
    assert [None] not in phone.noted("current")


def test_switching_profile_never_shows_one_players_games_as_anothers(app, ann, bob, game):
    phone = app(ann, bob).live()
    phone.do(
        "ohno.home.subscribe(({ games }) => note('seats', ohno.profiles.current().id, games.map((g) => g.mySeat)))"
    )

    for person in (bob, ann, bob):
        phone.do("ohno.profiles.switchTo(id)", id=person.id)
        phone.until("ohno.home.get().games.length")

    assert {(who, seat) for who, seats in phone.noted("seats") for seat in seats} == {(ann.id, 0), (bob.id, 1)}


def test_deleting_an_account_takes_its_children_off_the_device_too(app, mum, ann):
    phone = app(mum, ann)
    phone.get("ohno.signIn('addChild', { displayName: 'Kit' }, { select: false })")

    phone.get("ohno.deleteAccount()")

    assert phone.get("ohno.profiles.get().all.map(({ id }) => id)") == [ann.id]


def test_the_servers_time_does_not_follow_the_devices_clock(app, ann):
    phone = app(ann).live()
    off = "Math.abs(ohno.serverNow() - real()) < 60000"

    assert phone.do(f"globalThis.real = Date.now; Date.now = () => real() - 7200000; return {off}")

    phone.do("await sleep(500); ohno.setActive(false); Date.now = real; ohno.setActive(true)")
    phone.until(off)


def test_a_push_opens_as_its_profile_and_is_dealt_with_once_the_turn_is_played(app, ann, bob, api):
    phone = app(cat := api.guest("Cat"), bob)
    for person in (cat, bob):
        assert phone.get("ohno.registerPush(address, { as: id })", address=EXPO, id=person.id)["deliverable"]
    play(ann, game := start(ann, bob, deck=USUAL), ask(1, "bear"))
    turns = lambda: [each["data"] for each in bob.list_sandbox_outbox()["items"] if each["kind"] == "YOUR_TURN"]  # noqa: E731
    (data,) = wait_for(turns)
    assert phone.do("await ohno.refresh(); return ohno.status.get().badge") == int(data["badge"]) == 1
    assert cat.get_push_address()["deliverable"]

    phone.do("ohno.profiles.switchTo(id)", id=bob.id)
    assert not phone.live().get("ohno.isDealtWith(data)", data=data)
    phone.sit_at(game).get("table.play({ type: 'ASK', targetSeat: 0, card: 'ZEBRA' })")

    phone.until("ohno.isDealtWith(data) && ohno.status.get().badge === 0", data=data)
    phone.do("ohno.profiles.switchTo(id)", id=cat.id)
    opened = phone.get("[ohno.open(library.routePush(data)), ohno.profiles.current().id]", data=data)
    assert (opened[0]["id"], opened[0]["needs"], opened[1]) == (game["id"], None, bob.id)


def test_a_nudge_whose_alert_is_tapped_is_still_in_the_recap_once(app, ann, bob, game):
    bob.nudge(game)
    phone = app(ann).live()
    (nudge,) = (each for each in phone.home["inbox"] if each["kind"] == "NUDGED")

    phone.do("ohno.open(library.routeLink(url))", url=nudge["url"])
    phone.until("ohno.isDealtWith({ notification_id: id })", id=nudge["id"])

    assert [each["id"] for each in phone.sit_at(game).get("table.get().recap.nudges")] == [nudge["id"]]
    phone.do("table.dismissRecap(); table.close()")
    assert phone.sit_at(game).get("table.get().recap") is None


def test_a_push_lets_no_child_into_a_grown_ups_profile(app, mum):
    phone = app(kit := child_of(mum), mum)
    opening = "[ohno.open(library.routePush({ player_id: id }), { grownUp }).needs, ohno.profiles.current().id]"

    assert phone.get(opening, id="someone else", grownUp=True) == ["signIn", kit.id]
    assert phone.get(opening, id=mum.id, grownUp=False) == ["grownUp", kit.id]
    assert phone.get(opening, id=mum.id, grownUp=True) == [None, mum.id]


def test_a_young_guest_is_kept_out_of_a_grown_ups_profile_too(app, ann):
    phone = app(ann)
    phone.get("ohno.playAsGuest({ birthYear: new Date().getFullYear() - 6 })")

    assert phone.get("ohno.open(library.routePush({ player_id: id })).needs", id=ann.id) == "grownUp"


def test_every_profile_says_which_device_it_is_on_so_that_it_can_be_signed_out_whole(app, api, mum, email):
    mum.start_email_login(email=email)
    elsewhere = api.signed_in(api.confirm_email_login(email=email, **api.get_sandbox_email_code(email=email)))
    tablet = app(mum, kit := child_of(mum), deviceName="Tablet").live()
    tablet.get("ohno.signIn('addChild', { displayName: 'Sis' }, { select: false })")
    tablet.until("ohno.profiles.get().all.every(({ described }) => described)")
    (named,) = (each for each in elsewhere.list_devices()["items"] if each["name"] == "Tablet")

    elsewhere.revoke_device(device_id=named["id"], whole=True)

    assert [each["current"] for each in elsewhere.list_devices()["items"]] == [True]
    assert kit.id not in str(elsewhere.list_devices())


def test_a_child_who_was_signed_out_here_is_signed_in_afresh(app, mum):
    phone = app(mum, kit := child_of(mum)).live()
    phone.until("ohno.profiles.get().all.every(({ described }) => described)")
    kit.sign_out()

    phone.get("ohno.playAsChild(id)", id=kit.id)

    assert phone.get("ohno.api.me()")["id"] == kit.id


@pytest.mark.parametrize("options", [{}, {"WebSocket": None}], ids=["by socket", "by asking"])
def test_a_watcher_gets_the_recap_then_each_action_and_is_told_when_the_right_ends(
    app, proxy, ann, bob, cat, game, options
):
    for person in (ann, bob):
        befriend(cat, person)
        person.update_me(friends_may_watch=True)
    play(ann, game, ask(1, "fox"))
    phone, players = app(cat, **options), app(bob).live()
    watch = "globalThis.watch = ohno.watchGame(id, { onAction: ({ number }) => note('action', number) })"
    phone.do(watch, id=game["id"])
    assert [each["number"] for each in phone.until("watch.get().recap")] == [4]
    phone.do("watch.dismissRecap(); await watch.cheer('WOW')")

    play(ann, game, ask(1, "owl"))
    phone.until("watch.get().game.version === 5")
    proxy.silence_sockets()
    play(ann, game, ask(1, "bear"))
    phone.until("watch.get().game.version === 6")
    phone.do("await ohno.close()")
    play(bob, game, ask(0, "panda"))
    phone.kill().start().do(watch, id=game["id"])

    assert ([each["number"] for each in phone.until("watch.get().recap")], phone.noted("action")) == ([7], [[5], [6]])
    players.until("ohno.home.get().unseenCheers.length")
    assert [each["player"]["displayName"] for each in players.sit_at(game).get("table.get().recap.cheers")] == ["Cat"]
    ann.update_me(friends_may_watch=False)
    phone.until("watch.get().error?.code === 'NOT_FOUND' && !watch.get().game")
