"""Who is alerted, when, and who is not."""

import json
from datetime import time
from uuid import uuid4

import pytest

from ohno_service.base.errors import Forbidden
from players.notifications.channels import Channel
from players.notifications.delivery import addresses, dispatch, preferences, reports, sandbox
from players.notifications.delivery.preferences import Change
from players.notifications.kinds import NotificationKind
from players.notifications.models import PushAddress
from tests.notifications.people import GAME, NOON, Person, later, outcomes, work
from tests.support.fakes import Reply

pytestmark = pytest.mark.django_db

# NOON is 23:00 in Sydney.
ASLEEP = {"time_zone": "Australia/Sydney", "quiet_start": time(21), "quiet_end": time(8)}


def kinds(expo):
    return [push["data"]["kind"] for push in expo.pushes]


def test_a_game_that_starts_on_my_turn_alerts_once(expo):
    Person.new().register().tell("GAME_STARTED", "YOUR_TURN")
    work()
    assert kinds(expo) == ["YOUR_TURN"]


def test_someone_who_wants_no_turn_alerts_still_hears_of_the_start(expo):
    ann = Person.new().register()
    preferences.change(ann.actor, [Change(NotificationKind.YOUR_TURN, Channel.EXPO, False)])
    ann.tell("GAME_STARTED", "YOUR_TURN")
    work()
    assert (kinds(expo), sorted(outcomes())) == (["GAME_STARTED"], ["SENT", "TURNED_OFF"])


def test_nothing_is_sent_once_the_player_has_moved(expo):
    Person.new().register().tell("GAME_STARTED", "YOUR_TURN")
    work(is_current=lambda notification: notification.kind != "YOUR_TURN")
    assert (expo.pushes, sorted(outcomes())) == ([], ["COLLAPSED", "OUT_OF_DATE"])


def test_each_game_and_each_device_gets_its_own_alert(expo):
    ann = Person.new().register()
    ann.sign_in_again().register(token="ExpoPushToken[phone]")
    ann.tell()
    ann.tell(game=uuid4())
    work()
    assert len({(push["to"], push["collapseId"]) for push in expo.pushes}) == len(expo.pushes) == 4


def test_a_turn_that_starts_at_night_alerts_in_the_morning(expo):
    Person.new(**ASLEEP).register().tell()
    for minutes in range(0, 9 * 60, 29):
        work(later(minutes=minutes))
    assert expo.pushes == []
    assert reports.oldest_unsent(now=later(hours=8)) is None
    work(later(hours=9))
    assert (kinds(expo), outcomes()) == (["YOUR_TURN"], ["QUIET_HOURS", "SENT"])


def test_a_night_of_news_about_one_game_is_one_alert(expo):
    ann = Person.new(**ASLEEP).register()
    for hour, kind in enumerate(["GAME_STARTED", "YOUR_TURN", "NUDGED", "OPPONENT_LEFT", "GAME_OVER"]):
        ann.tell(kind, now=later(hours=hour))
        work(later(hours=hour))
    work(later(hours=9))
    assert kinds(expo) == ["GAME_OVER"]


def test_a_retry_waits_for_morning_too(expo):
    expo.replies.append(Reply(503))
    ann = Person.new().register()
    ann.tell()
    work()
    ann.update(**ASLEEP)
    work(later(minutes=1))
    assert outcomes() == ["RETRY", "QUIET_HOURS"]


def test_turning_quiet_hours_off_frees_a_held_alert_within_the_hour(expo):
    ann = Person.new(**ASLEEP).register()
    ann.tell()
    work()
    ann.update(quiet_start=None, quiet_end=None)
    work(later(hours=1))
    assert kinds(expo) == ["YOUR_TURN"]


def test_a_vacation_holds_nothing_back(expo):
    Person.new(vacation_until=later(days=20)).register().tell()
    work()
    assert kinds(expo) == ["YOUR_TURN"]


@pytest.mark.parametrize("ending", ["sign out", "remove", "taken"])
def test_a_queued_push_does_not_outlive_its_address(expo, ending):
    ann = Person.new().register()
    ann.tell()
    dispatch.fan_out(now=NOON)
    if ending == "sign out":
        ann.sign_out()
    if ending == "remove":
        addresses.remove(ann.actor)
    else:
        Person.new("Ben").register()
    ann.tell(game=uuid4())
    work()
    assert (expo.pushes, outcomes()) == ([], ["NO_ADDRESS"])


def test_a_family_shares_a_tablet_and_a_childs_reminder_reaches_it_with_no_name(expo):
    parent = Person.new().register()
    child = parent.child().register()
    parent.tell("TURN_REMINDER")
    child.tell("TURN_REMINDER")
    work()
    assert {push["data"]["player_id"] for push in expo.pushes} == {str(parent.id), str(child.id)}
    assert len({push["collapseId"] for push in expo.pushes}) == 2
    assert "Wilhelmina" not in json.dumps(expo.pushes)

    Person.new("Ben").register()
    assert PushAddress.objects.count() == 1


def test_signing_in_again_on_one_phone_does_not_double_the_alerts(expo):
    Person.new().register().sign_in_again().register().tell()
    work()
    assert len(expo.pushes) == 1


def test_a_suspended_player_gets_nothing(expo):
    Person.new().register().update(suspended_at=NOON).tell()
    work()
    assert outcomes() == ["NOT_ALLOWED"]


def test_an_address_for_a_service_that_is_off_is_kept_and_the_history_says_why_nothing_came():
    ann = Person.new().register()
    assert not addresses.current(ann.actor).deliverable
    told = ann.tell()
    work()
    told.refresh_from_db()
    assert [step.text for step in reports.histories([told])[0]] == [
        "Written to the inbox",
        "No mail: the account had no confirmed address",
        "Queued",
        "The channel is not set up on this server",
    ]


def test_a_sandbox_keeps_pushes_and_mail_for_their_own_player(expo, settings, mailoutbox):
    ann, ben = Person.new(email="ann@example.com").register(), Person.new("Ben")
    with pytest.raises(Forbidden, match="OHNO_SANDBOX"):
        sandbox.page(ann.actor)
    settings.SANDBOX = True
    ann.tell("TURN_REMINDER")
    work()
    kept = {(each.channel, each.title, each.game_id) for each in sandbox.page(ann.actor).items}
    assert kept == {("EXPO", "Time is running out", GAME), ("EMAIL", "Time is running out", GAME)}
    assert (expo.requests, mailoutbox, sandbox.page(ben.actor).items) == ([], [], [])
