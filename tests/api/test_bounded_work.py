"""No request does work without a bound. `make bench ARGS=heavy` measures what these only count."""

from datetime import timedelta
from unittest.mock import Mock
from uuid import uuid4

import graphql
import pytest
from django.db import OperationalError, connection, transaction
from django.test.utils import CaptureQueriesContext

from games.play import outages
from ohno_service.base import budget, limits
from ohno_service.flows import export
from ohno_service.updates import numbering
from ohno_service.updates.models import Feed, FeedItem
from players.notifications import inbox
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification
from tests.support.clients import Person
from tests.support.clock import sweep, when
from tests.support.families import adult, sign_in
from tests.support.tables import start


@pytest.fixture
def api(db, settings):
    settings.SANDBOX = True
    return Person("rest")


def statements(work):
    with CaptureQueriesContext(connection) as captured:
        work()
    return len(captured)


def fill_inbox(person, game_ids, now):
    Notification.objects.bulk_create(
        inbox.entry(person.id, NotificationKind.GAME_OVER, each, now=now) for each in game_ids
    )


def test_a_query_is_refused_by_the_work_that_it_makes_and_not_by_what_it_might(monkeypatch, ann, bob):
    def ask(aliases):
        pages = (
            f"a{n}: games(first: 10) {{ nodes {{ record {{ seats }} recap {{ after }} }} }}" for n in range(aliases)
        )
        return ann.send("POST", "/graphql", {"query": f"{{ {' '.join(pages)} }}"})

    assert ann.query(graphql.get_introspection_query())["data"]
    monkeypatch.setattr(limits, "QUERY_COST", 90_000)
    assert ask(10).status_code == 200
    for _ in range(10):
        ann.resign(start(ann, bob))

    assert (ask(10).status_code, ask(10).json()["errors"][0]["extensions"]["code"]) == (413, "TOO_LARGE")
    assert statements(lambda: ask(2)) - statements(lambda: ask(1)) == 3, "An alias reads the list again, but no log."


@pytest.mark.slow
@pytest.mark.once
def test_a_full_page_of_games_with_every_field_is_admitted(ann, bob):
    for _ in range(200):
        start(ann, bob)
    reader = ann.using("graphql")

    assert len(reader.list_games(limit=200)["items"]) == 200
    assert len(reader.get_home()["games"]) == 50


def test_too_many_expensive_writes_are_refused_before_any_is_made(ann):
    renames = " ".join(f'a{n}: updateMe(displayName: "Ann {n}") {{ id }}' for n in range(3))

    assert ann.query(f"mutation {{ {renames} }}")["errors"][0]["extensions"]["code"] == "TOO_LARGE"
    assert ann.get_me()["display_name"] == "Ann"


def test_a_change_of_settings_costs_the_same_for_many_games_unless_their_clocks_change(ann, bob):
    def costs(name, language):
        changes = [{}, {"display_name": name}, {"language": language}, {"time_zone": "UTC"}]
        return [statements(lambda each=each: ann.update_me(**each)) for each in changes]

    start(ann, bob)
    for_one = costs("Annie", "de")
    for _ in range(5):
        start(ann, bob), start(bob, ann)

    assert costs("Anna", "fr") == for_one


def test_a_merge_costs_the_same_however_many_entries_the_two_share(clock, api):
    def cost(name, count):
        heir, guest, shared = adult(api, name), api.guest(), [uuid4() for _ in range(count)]
        fill_inbox(heir, shared, clock.now)
        fill_inbox(guest, [*shared, *(uuid4() for _ in range(count))], clock.now)
        found = statements(lambda: sign_in(guest, f"{name}@example.com"))
        assert Notification.objects.filter(player_id=heir.id).count() == 2 * count
        return found

    assert cost("few", 2) == cost("many", 60)


def test_a_deletion_takes_an_inbox_of_several_batches(clock, ann):
    fill_inbox(ann, [uuid4() for _ in range(1100)], clock.now)
    ann.delete_me()

    assert not Notification.objects.exists()


def test_an_export_is_the_same_in_small_pieces_in_both_apis_and_compressed(clock, monkeypatch, ann, bob):
    for _ in range(3):
        ann.resign(start(ann, bob))
    whole = ann.get_export()
    monkeypatch.setattr(export, "_ROWS_AT_ONCE", 2)
    monkeypatch.setattr(export, "GAMES_AT_ONCE", 2)

    reply = ann.send("GET", "/api/v1/me/export", headers={"Accept-Encoding": "gzip"})

    assert (reply.headers["Content-Encoding"], reply.json()) == ("gzip", whole)
    assert ann.query("{ me { a: export id b: export } }")["data"]["me"] == {"a": whole, "id": ann.id, "b": whole}
    assert (len(whole["player"]["games"]), len(whole["player"]["notifications"])) == (3, 9)


def test_time_is_given_back_in_batches_once_each_even_if_the_worker_fails_between_two(clock, monkeypatch, ann, bob):
    games = [start(ann, bob, turn_seconds=600) for _ in range(5)]
    sweep()
    clock.jump(hours=1)
    extend, calls = outages._extend, iter([True, False, True, True])

    def fail_once(*arguments):
        if not next(calls):
            raise OperationalError
        extend(*arguments)

    monkeypatch.setattr(outages, "_BATCH_SIZE", 2)
    monkeypatch.setattr(outages, "_extend", fail_once)

    def gained():
        return sorted(when(ann.get_game(game)["deadline"]) - when(game["deadline"]) for game in games)

    with pytest.raises(OperationalError):
        outages.note_sweep(now=clock.now)
    assert gained() == [timedelta()] * 3 + [timedelta(hours=1)] * 2
    sweep()
    assert gained() == [timedelta(hours=1)] * 5


def test_a_batch_that_fails_after_the_commit_is_left_to_the_sweep(clock, monkeypatch, ann, bob):
    games = [start(ann, bob) for _ in range(3)]
    monkeypatch.setattr(outages, "_BATCH_SIZE", 2)
    with monkeypatch.context() as patch, transaction.atomic():
        assert outages.extend_all(timedelta(hours=1), now=clock.now) == 3
        patch.setattr(outages, "_extend", Mock(side_effect=OperationalError))

    sweep()

    assert {when(ann.get_game(game)["deadline"]) - when(game["deadline"]) for game in games} == {timedelta(hours=1)}


MARKER = 1  # The row that ends each numbered batch.


def catch_up(person, cursor):
    """The ids of the entries told of, and the most changes that one request numbered."""
    told, most, page = [], 0, {"next": cursor}
    while page["next"]:
        before = FeedItem.objects.count()
        page = person.get_updates(after=page["next"], limit=7)
        most = max(most, FeedItem.objects.count() - before)
        told += [each["notification"]["id"] for each in page["items"] if each["notification"]]
    return told, most, page["cursor"]


def fill_over_days(person, clock, count):
    for _ in range(count):
        clock.jump(hours=9)
        fill_inbox(person, [uuid4()], clock.now)
    clock.jump(hours=1)
    return [str(each) for each in Notification.objects.order_by("created_at").values_list("id", flat=True)]


def test_a_long_absence_is_numbered_a_batch_at_a_time_and_told_once_in_order(clock, monkeypatch, ann):
    monkeypatch.setattr(numbering, "AT_ONCE", 5)
    cursor = ann.get_updates()["cursor"]
    written = fill_over_days(ann, clock, 23)

    assert catch_up(ann, cursor)[:2] == (written, 5 + MARKER)


def test_a_rename_in_fifty_lobbies_tells_of_each_once_with_short_cursors(clock, ann):
    lobbies = [ann.create_game(seats=2)["id"] for _ in range(50)]
    cursor = ann.get_updates()["cursor"]
    clock.jump(seconds=1)
    ann.update_me(display_name="Annie")

    told, page = [], {"next": cursor}
    while page["next"]:
        page = ann.get_updates(after=page["next"], limit=20)
        told += page["items"]

    assert sorted(each["game"]["id"] for each in told if not each["me"]) == sorted(lobbies)
    assert max(len(each["cursor"]) for each in (*told, page)) < 200


def test_a_new_device_starts_past_a_backlog_that_an_old_one_still_gets(clock, monkeypatch, ann):
    monkeypatch.setattr(numbering, "AT_ONCE", 5)
    old = ann.get_updates()["cursor"]
    fill_over_days(ann, clock, 23)

    new = ann.get_updates()["cursor"]
    assert FeedItem.objects.count() == 5 + MARKER
    written = fill_over_days(ann, clock, 1)

    told, _, cursor = catch_up(ann, new)
    assert (told, catch_up(ann, cursor)[0], catch_up(ann, old)[0]) == (written[-1:], [], written)


def test_a_long_inbox_is_read_at_once_and_a_task_marks_its_oldest_rows(clock, monkeypatch, ann):
    monkeypatch.setattr(inbox, "_MARKED_AT_ONCE", 5)
    fill_over_days(ann, clock, 23)

    assert ann.mark_notifications_read()["unread"] == 0
    newest = fill_over_days(ann, clock, 1)[-1]
    assert (ann.get_home()["unread_notifications"], Notification.objects.filter(read=True).count()) == (1, 5)

    while inbox.mark_rest(now=clock.now):
        pass
    assert [each["id"] for each in ann.list_notifications()["items"] if not each["read"]] == [newest]
    assert Feed.objects.get().read_until is None


@pytest.mark.parametrize(
    ("head", "directive", "comment"),
    [
        ("", "@include(if: true)", ""),
        ("($on: Boolean = true)", "@include(if: $on)", ""),
        ("", "", "# ann@example.com\n"),
    ],
)
def test_a_directive_or_a_comment_changes_neither_the_answer_nor_the_price(
    monkeypatch, ann, bob, head, directive, comment
):
    ann.resign(start(ann, bob))
    spent = []
    monkeypatch.setattr(budget, "spend", spent.append)

    def ask(head="", directive="", comment=""):
        spent.clear()
        events = f"events {{ ... on HandDealt {{ seat count {directive} }} }}"
        answer = ann.query(f"{comment}query{head} {{ games(first: 20) {{ nodes {{ actions {{ {events} }} }} }} }}")
        return answer["data"], sum(spent)

    assert ask(head, directive, comment) == ask()


def test_a_variable_in_a_directive_is_heeded_in_each_request(ann, bob):
    game = start(ann, bob)
    query = "query($id: ID!, $on: Boolean!) { game(id: $id) { seats { seat points @include(if: $on) } } }"

    seats = [ann.query(query, id=game["id"], on=on)["data"]["game"]["seats"][0] for on in (True, False, True)]

    assert [list(each) for each in seats] == [["seat", "points"], ["seat"], ["seat", "points"]]
