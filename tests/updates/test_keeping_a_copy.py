"""Revisions, updates about all that an app holds, and entries that read themselves once they have been dealt with."""

from datetime import timedelta

import pytest

from ohno_service.flows import retention
from ohno_service.updates import change_records
from ohno_service.updates import kinds as update_kinds
from ohno_service.updates.feed import Update
from ohno_service.updates.models import FeedItem
from tests.play.test_storage import statements
from tests.support.clients import refused
from tests.support.clock import when
from tests.support.families import adult, sign_in
from tests.support.model_app import App
from tests.support.people import befriend, child_of, matched
from tests.support.tables import USUAL, ask, kinds, play, start

pytestmark = pytest.mark.usefixtures("clock")


def unread(person):
    return sorted(each["kind"] for each in person.list_notifications()["items"] if not each["read"])


def caught_up(app, clock):
    got = app.follow(clock.now - timedelta(seconds=1))
    app.check(clock.now)
    return got


def test_a_merged_guests_invitation_and_old_entries_reach_the_heirs_app(api, bob, clock):
    gran, guest = adult(api, "Gran"), api.guest("Guest")
    befriend(guest, bob)
    bob.create_game(seats=2, invite=[guest.id])
    clock.jump(days=3)
    app = App(gran)

    sign_in(guest, "gran@example.com")
    caught_up(app, clock)

    assert (len(app.invitations), {each["kind"] for each in app.inbox.values()}) == (1, {"FRIEND_ACCEPTED", "INVITED"})


def test_a_childs_birth_year_takes_the_typed_name_out_of_a_friends_app(ann, bob, clock):
    befriend(ann, bob)
    bob.resign(matched(ann, bob))
    matched(ann, bob)
    app = App(bob)
    assert "Ann" in repr((app.games, app.inbox))

    ann.update_me(birth_year=clock.now.year - 7)
    caught_up(app, clock)

    assert "Ann" not in repr((app.games, app.inbox))


def test_every_change_that_i_can_see_raises_my_revision_and_no_secret_raises_anothers(ann, bob):
    game = start(ann, bob, deck=USUAL)
    changes = [
        (lambda: ann.update_me(display_name="Annie"), [1, 1]),
        (lambda: bob.give_time(game), [1, 1]),
        (lambda: ann.update_me(quiet_hours={"start": "21:00", "end": "08:00"}), [1, 1]),
        (lambda: bob.set_plan(game, moves=[ask(0, "lion")]), [0, 1]),
        (lambda: bob.set_muted(game, muted=True), [0, 1]),
        (lambda: bob.mark_seen(game), [0, 1]),
        (lambda: bob.mark_seen(game), [0, 0]),
        (lambda: bob.nudge(game), [0, 0]),
    ]
    for change, rises in changes:
        before = [each.get_game(game) for each in (ann, bob)]
        change()
        after = [each.get_game(game) for each in (ann, bob)]
        assert [new["revision"] - old["revision"] for old, new in zip(before, after, strict=True)] == rises
        assert {each["version"] for each in after} == {game["version"]}


def test_a_game_says_when_it_changed_and_when_it_ended(ann, bob, clock):
    game = start(ann, bob, deck=USUAL)
    clock.jump(minutes=1)
    bob.set_plan(game, moves=[ask(0, "lion")])
    assert [ann.get_game(game)[name] for name in ("updated_at", "ended_at")] == [game["updated_at"], None]

    ended = bob.resign(game)

    assert when(ended["updated_at"]) == when(ended["ended_at"]) == clock.now


def test_a_look_with_nothing_new_is_one_statement_besides_the_token(ann, bob):
    for _ in range(3):
        play(ann, start(ann, bob, deck=USUAL), ask(1, "bear"))
    cursor, etag = bob.get_updates()["cursor"], bob.get_home()["etag"]

    page, cost = statements(lambda: bob.get_updates(after=cursor))

    assert (page["items"], cost) == ([], 2)
    assert statements(lambda: bob.get_home(if_none_match=etag)) == (None, 2)


def test_what_retention_removes_leaves_the_app_too(ann, bob, clock):
    game = bob.resign(start(ann, bob))
    bob.react(game, emote="WOW")
    ann.leave_game(ann.create_game(seats=2))
    clock.jump(days=60)
    app = App(ann)
    clock.jump(days=31)

    while retention.sweep(now=clock.now):
        pass
    app.follow(clock.now - timedelta(seconds=1))

    assert (list(app.games), app.reactions, all(each["read"] for each in app.inbox.values())) == (
        [game["id"]],
        {},
        True,
    )


@pytest.mark.once
def test_every_kind_of_update_has_an_entry_and_every_field_a_kind():
    fields = {name for entry in update_kinds.KINDS.values() for name in (entry.field, entry.gone) if name}

    assert set(update_kinds.KINDS) == set(change_records.Kind)
    assert fields == set(Update.__dataclass_fields__) - {"cursor", "caught_up", "notice"}
    assert max(map(len, change_records.Kind)) <= FeedItem._meta.get_field("kind").max_length


def test_a_new_friend_is_news_until_we_play_or_part(ann, bob, cat):
    befriend(ann, bob)
    befriend(ann, cat)
    assert unread(ann) == ["FRIEND_ACCEPTED"] * 2

    ann.mark_seen(start(bob, ann, deck=USUAL))
    cat.remove_friend(player_id=ann.id)

    assert unread(ann) == []


def test_a_refusal_is_news_until_they_are_invited_again_and_each_invitation_is_told(ann, bob):
    befriend(bob, ann)
    lobby = ann.create_game(seats=3)
    for times in (1, 2):
        sent = ann.invite_player(lobby, player_id=bob.id)
        assert (unread(ann), unread(bob).count("INVITED"), kinds(bob).count("INVITED")) == ([], 1, times)
        bob.decline_invitation(invitation_id=sent["id"])
        assert unread(ann) == ["INVITATION_DECLINED"]

    bob.accept_invitation(invitation_id=ann.invite_player(lobby, player_id=bob.id)["id"])

    assert unread(ann) == unread(bob) == []


def test_the_host_learns_when_an_invitation_would_not_be_told(ann, bob):
    befriend(ann, bob)
    lobby = ann.create_game(seats=2)
    for _ in range(3):
        ann.invite_player(lobby, player_id=bob.id)
        ann.withdraw_invitation(invitation_id=ann.invite_player(lobby, player_id=bob.id)["id"])

    with refused("RATE_LIMITED", "several times"):
        ann.invite_player(lobby, player_id=bob.id)

    assert (kinds(bob).count("INVITED"), bob.list_invitations()["items"]) == (3, [])


def test_the_end_of_a_lobby_is_read_once_it_has_been_seen(ann, bob):
    lobby = ann.create_game(seats=3)
    bob.join_game(invite_code=lobby["invite_code"])
    ann.leave_game(lobby)
    assert unread(bob) == ["GAME_OVER"]

    bob.mark_seen(lobby)

    assert unread(bob) == []


def test_a_request_is_read_when_its_sender_is_deleted_and_anothers_is_not(api, ann, bob, cat):
    kit = child_of(ann)
    for sender in (bob, cat):
        for asked in (ann, kit):
            sender.add_friend(friend_code=asked.get_friend_code()["code"])

    bob.delete_me()

    assert (unread(ann), unread(kit)) == (["APPROVAL_NEEDED", "FRIEND_REQUEST"], ["FRIEND_REQUEST"])
