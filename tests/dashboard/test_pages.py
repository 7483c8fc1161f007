"""Is it healthy, and what happened in this game?"""

import csv
import io
import re
from datetime import timedelta

import pytest
from django.db import connection

from games.models import Game, Hand
from games.play import autoplay
from ohno_service.base.models import DailyFigures
from ohno_service.dashboard.admin import sheets
from ohno_service.flows import figures
from ohno_service.staff.models import AuditEntry, Role
from players.accounts.models import Account, Player
from players.notifications.delivery import dispatch, outbox
from players.notifications.models import Delivery, Outcome
from players.notifications.transports.parcel import NotSent
from tests.dashboard.desk import Desk, game_url, player_url, text_of
from tests.support.clock import sweep
from tests.support.tables import ANN, BOB, USUAL, ask, deck, play, play_out, start

LISTS = ["games/game", "players/player", "players/report", "notifications/delivery", "dashboard/auditentry"]


def red(desk):
    """The front page's red tiles, each with its link."""
    context = desk.get("/admin/").context
    return {tile.title: tile.url for tile in [*context["tiles"], *context["channels"]] if tile.bad}


def give_address(person, email="ann@example.com"):
    Account.objects.filter(players=person.id).update(email=email)


def test_each_sign_of_trouble_turns_red_and_links_to_its_rows(clock, viewer, ann, bob):
    give_address(ann)
    late, fine = start(ann, bob, turn_seconds=60), start(ann, bob)
    assert list(red(viewer)) == ["Last sweep"]
    sweep()
    assert red(viewer) == {}

    clock.jump(minutes=6)
    tiles = red(viewer)
    assert set(tiles) == {"Oldest overdue game", "Last sweep", "Oldest unsent alert"}
    overdue = text_of(viewer.get(tiles["Oldest overdue game"]))
    assert (late["id"][:8] in overdue, fine["id"][:8] in overdue) == (True, False)

    dispatch.fan_out(now=clock.now)
    outbox.record_not_sent(Delivery.objects.first(), NotSent(Outcome.REFUSED, "550"), now=clock.now)
    assert "The service refused it" in text_of(viewer.get(red(viewer)["Mail"]))


def test_a_game_that_raises_is_listed_as_stuck_and_its_page_still_opens(clock, viewer, ann, bob):
    game = start(ann, bob, turn_seconds=60, deck=USUAL)
    Hand.objects.filter(seat__number=0).update(cards=["NO_SUCH_CARD"])
    clock.jump(seconds=61)
    autoplay.sweep_clocks(now=clock.now)

    assert game["id"][:8] in text_of(viewer.get(red(viewer)["Stuck games"]))
    page = viewer.read(game_url(game))
    assert "Stuck:" in page
    assert "Damaged:" in page
    assert "The cards were dealt" in page


def test_the_charts_show_each_day_of_the_chosen_period(clock, viewer, ann, bob):
    ann.send("GET", "/api/v1/me", headers={"X-App-Version": "2.1"})
    finished, missed = start(ann, bob, turn_seconds=None), start(ann, bob, turn_seconds=3600)
    figures.refresh(now=clock.now)
    clock.run(days=1)
    ann.resign(finished)
    figures.refresh(now=clock.now)
    viewer.force_login(viewer.account)

    charts = {chart["title"]: chart for chart in viewer.get("/admin/?days=7").context["charts"]}
    assert ann.get_game(missed)["status"] == "CANCELLED"
    assert charts["Games started and finished"]["series"] == {"Started": [0] * 5 + [2, 0], "Finished": [0] * 6 + [1]}
    assert charts["Active players"]["series"]["Players"][-2:] == [2, 1]
    assert charts["Time per turn"]["series"]["Minutes"][-1] == 24 * 60
    assert charts["Timeouts and stand-ins"]["headline"] == "6 timeouts, 2 stand-ins"
    assert charts["Completion rate"]["series"]["Per cent"][-3:] == [None, 0, 100]
    assert charts["App versions in use"]["labels"] == ["Not given", "2.1"]


def test_the_figures_are_not_counted_again_within_five_minutes(clock, ann, bob):
    figures.refresh(now=clock.now)
    start(ann, bob)
    figures.refresh(now=clock.now + timedelta(minutes=4))
    assert DailyFigures.objects.get().started == 0
    figures.refresh(now=clock.now + timedelta(minutes=5))
    assert DailyFigures.objects.get().started == 1


def test_the_timeline_tells_of_moves_timeouts_reminders_and_why_nobody_was_told(clock, ann, bob):
    game = start(ann, bob, turn_seconds=3600, deck=USUAL)
    play(ann, game, ask(1, "fox"))
    play(ann, game, ask(1, "bear"))
    clock.run(minutes=61)
    dispatch.fan_out(now=clock.now)

    page = Desk.of("vera", Role.VIEWER).read(game_url(game))
    assert "Move Ann asked Bob for fox cards. Bob handed over 1." in page
    assert "Ann asked Bob for bear cards. Go Wild: Ann drew a card. The turn went to Bob." in page
    assert "Timeout Bob asked Ann" in page
    assert "“Turn reminder” for Bob. No push: no device had a push address." in page


def test_two_live_games_that_differ_only_in_hidden_cards_look_the_same(clock, admin, ann, bob):
    pages = []
    for bobs, pile in ((BOB, "penguin giraffe"), ("elephant owl giraffe giraffe tiger zebra zebra", "panda monkey")):
        game = start(ann, bob, deck=deck(ANN, bobs, pile=pile))
        play(ann, game, ask(1, "bear"))
        code = Game.objects.get(id=game["id"]).invite_code
        html = admin.get(game_url(game), {"step": 0}).content.decode()
        pages.append(sorted(re.sub(rf'{game["id"]}|{game["id"][:8]}|{code}|value="\w{{64}}"', "", html).splitlines()))

    assert pages[0] == pages[1]
    assert "lion" not in text_of(admin.get(game_url(game)))


def test_revealing_hands_needs_its_own_permission_and_a_reason_and_is_logged(admin, game):
    trusted = Desk.of("tess", Role.VIEWER, may_reveal_hands=True)

    assert admin.repair("reveal_hands", game["id"]).status_code == 403
    assert "tiger" not in text_of(trusted.repair("reveal_hands", game["id"], reason=" "))
    assert not AuditEntry.objects.exists()
    assert "tiger" in text_of(trusted.repair("reveal_hands", game["id"]))
    assert AuditEntry.objects.get().action == "reveal_hands"
    assert "tiger" not in trusted.read(game_url(game))


def test_a_finished_game_can_be_stepped_through(viewer, ann, bob, game):
    play(ann, game, ask(1, "fox"))
    play_out([ann, bob], game)

    def foxes(step):
        places = viewer.get(game_url(game), {"step": step}).context["places"]
        return [[face.label for face in place.hand].count("fox") for place in places]

    assert (foxes(0), foxes(1)) == ([2, 1], [3, 0])
    for junk in ("-1", "9" * 5000, "\0"):
        assert "Winner" in viewer.read(game_url(game), step=junk)


def test_one_box_finds_games_and_players_by_what_people_would_type(support, ann, bob):
    lobby = ann.create_game(seats=2)
    code, support_code = lobby["invite_code"], Player.objects.get(id=bob.id).support_code
    give_address(ann)
    wanted = {
        f" {lobby['id'].upper()} ": game_url(lobby),
        f"\ufeff{code[:4].lower()}-{code[4:]}": game_url(lobby),
        lobby["invite_url"]: game_url(lobby),
        f"It hangs (see {lobby['invite_url']}/).": game_url(lobby),
        f"My support code is {support_code}.": player_url(bob),
        bob.id: player_url(bob),
        f"{support_code[:6].lower()} {support_code[6:]}": player_url(bob),
        " Ann@Example.com ": player_url(ann),
    }

    assert {typed: support.post("/admin/find/", {"q": typed}).url for typed in wanted} == wanted
    for junk in ("", "Ann", "\0@", "x" * 5000):
        assert "Nothing matches" in support.read("/admin/find/", q=junk)


def test_a_viewer_is_not_shown_addresses(viewer, support, ann):
    give_address(ann)

    assert "ann@example.com" in support.read(player_url(ann))
    assert "ann@example.com" not in viewer.read(player_url(ann))


def test_games_filter_by_status_and_by_player(viewer, ann, cat, game):
    lobby = cat.create_game(seats=2)

    def listed(**query):
        return [str(row.id) for row in viewer.get("/admin/games/game/", query).context["cl"].result_list]

    assert listed() == [lobby["id"], game["id"]]
    assert listed(status="waiting") == [lobby["id"]]
    assert listed(status="active") == listed(player=ann.id) == [game["id"]]
    assert listed(status="finished") == listed(player="junk") == []


@pytest.mark.parametrize("query", ["status=%00", "p=0", "p=" + "9" * 30, "o=9.x", "player=%00", "deck__salt=a", "all="])
def test_junk_in_the_address_of_a_list_is_never_a_server_error(support, game, query):
    assert support.get(f"/admin/games/game/?{query}").status_code in (200, 302, 400)
    assert support.post(f"/admin/games/game/export/?{query}").status_code in (200, 400, 404)


def test_names_stay_text_on_every_page(clock, admin, api):
    al, bob = api.guest("<b>Al</b>"), api.guest("Bob")
    give_address(al)
    game = start(al, bob)
    bob.report_player(player_id=al.id, reason="BAD_NAME")
    dispatch.fan_out(now=clock.now)
    admin.repair("note_on_player", al.id, reason="<b>Al</b>")
    forms = [f"/admin/repair/seat_stand_in/{game['id']}/", f"/admin/repair/rename_player/{al.id}/"]
    lists = [f"/admin/{each}/" for each in LISTS]

    for url in (game_url(game), player_url(al), "/admin/find/?q=<b>Al</b>", *forms, *lists):
        html = admin.get(url).content.decode()
        assert ("&lt;b&gt;Al" in html, "<b>Al" in html) == (True, False), url


def test_an_export_keeps_formulas_as_text_and_is_logged(support, viewer, api):
    names = ["=1+1", "＝1+1", "@sum", '-"a",b', "Zoë"]
    for name in names:
        api.guest(name)

    sheet = support.post("/admin/players/player/export/").content.decode("utf-8-sig")
    assert {row["display_name"] for row in csv.DictReader(io.StringIO(sheet))} == {"Zoë", *(f"'{n}" for n in names[:4])}
    assert AuditEntry.objects.get().details == {"table": "players_player"}
    assert viewer.post("/admin/players/player/export/").status_code == 403


def test_every_list_exports_and_an_export_follows_the_filter_up_to_a_limit(monkeypatch, support, ann, game):
    ann.create_game(seats=2)
    assert {support.post(f"/admin/{each}/export/").status_code for each in LISTS} == {200}
    monkeypatch.setattr(sheets, "MAX_ROWS", 1)

    (_, row) = support.post("/admin/games/game/export/?status=active").content.decode().splitlines()
    assert game["id"] in row
    assert "Choose a narrower filter" in text_of(support.post("/admin/games/game/export/", follow=True))


def test_no_page_scans_the_action_log_or_asks_more_as_games_are_added(clock, admin, ann, bob):
    give_address(ann)
    game = start(ann, bob, deck=USUAL)
    urls = ["/admin/", "/metrics", game_url(game), player_url(ann), *(f"/admin/{each}/" for each in LISTS)]

    def queries():
        dispatch.fan_out(now=clock.now)
        captured = []

        def capture(execute, sql, values, *more):
            captured.append(f"{sql} {values}")
            return execute(sql, values, *more)

        with connection.execute_wrapper(capture):
            assert {admin.get(url).status_code for url in urls} == {200}
        return captured

    few = queries()
    for _ in range(4):
        start(ann, bob)
    play_out([ann, bob], game)
    many = queries()

    assert len(many) == len(few)
    (of_log,) = [sql for sql in many if "games_action" in sql]
    assert game["id"].replace("-", "") in of_log.replace("-", "")
