"""Every kind of notification has one whole entry, and a new kind needs no more than that."""

import pytest

from games.selectors import conditions
from games.selectors.alerts import is_current
from players.notifications.about import Entry, While
from players.notifications.channels import Channel
from players.notifications.delivery import preferences
from players.notifications.delivery.preferences import Change
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification, Preference
from tests.notifications.people import Person
from tests.support.tables import start

pytestmark = pytest.mark.django_db

FIRST = NotificationKind.GAME_STARTED


@pytest.mark.parametrize("model", [Notification, Preference])
def test_every_kinds_name_fits_its_columns_which_sqlite_does_not_check(model):
    assert [kind for kind in NotificationKind if len(kind) > model._meta.get_field("kind").max_length] == []


def test_an_entry_must_say_when_it_is_out_of_date_and_when_it_is_dealt_with():
    with pytest.raises(TypeError, match="'sent_while' and 'unread_while'"):
        Entry("A trophy", "You have won a trophy.")
    assert {*conditions._OF_A_SEAT, *conditions._OTHERS} == set(While)


def test_whether_an_alert_outlives_its_game_is_up_to_its_entry_alone(ann, bob):
    game = bob.resign(start(ann, bob))
    entry = Notification.objects.get(player=ann.id, kind="GAME_OVER")

    def is_sent(kind):
        Notification.objects.filter(game_id=game["id"]).exclude(id=entry.id).delete()
        Notification.objects.filter(id=entry.id).update(kind=kind)
        return is_current(entry)

    sent = {kind for kind in NotificationKind if is_sent(kind)}

    assert sent == {kind for kind in NotificationKind if kind.about.sent_while is While.ALWAYS}


def mailed(person):
    return preferences.wanted(person.id, Channel.EMAIL, is_child=False)


def test_unsubscribing_from_all_mail_covers_a_kind_that_comes_later():
    ann = Person.new(email="ann@example.com")
    preferences.stop_mail(ann.id)
    preferences.change(ann.actor, [Change(NotificationKind.YOUR_TURN, Channel.EMAIL, True)])

    assert not Preference.objects.filter(kind="INVITED").exists()
    assert mailed(ann) == {"YOUR_TURN"}


def test_so_does_turning_every_alert_off_in_the_app():
    ann = Person.new()
    preferences.change(ann.actor, [Change(None, None, False)])

    assert not Preference.objects.filter(kind="INVITED").exists()
    assert not any(each.enabled for each in preferences.read(ann.actor))


def test_a_kind_goes_back_to_its_default_after_all_were_turned_off_and_so_do_all():
    ann = Person.new(email="ann@example.com")
    defaults = mailed(ann)
    preferences.stop_mail(ann.id)

    preferences.change(ann.actor, [Change(NotificationKind.INVITED, None, None), Change(FIRST, None, None)])
    assert mailed(ann) == {"INVITED"}

    preferences.change(ann.actor, [Change(None, None, None)])
    assert (mailed(ann), Preference.objects.count()) == (defaults, 0)


@pytest.mark.parametrize("kept", NotificationKind)
def test_turning_off_the_other_kinds_by_name_leaves_this_one_on(kept):
    ann = Person.new()
    others = [kind for kind in NotificationKind if kind is not kept]

    for some in (others[:15], others[15:]):
        preferences.change(ann.actor, [Change(kind, Channel.EXPO, False) for kind in some])

    assert preferences.wanted(ann.id, Channel.EXPO, is_child=False) == {kept, "ADDRESS_MOVING", "ADDRESS_MOVED"}
