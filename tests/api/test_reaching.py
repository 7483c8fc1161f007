"""Every write that can put something in front of another player asks the policy of contact."""

from unittest.mock import Mock

import pytest
from django.db.models import Q

from games.models import Invitation, Reaction, Seat
from games.models.cheer import Cheer
from games.reactions import services as reactions
from players import contact
from players.notifications.models import Notification
from players.social.models import Friendship
from tests.accounts.test_providers import issuer  # noqa: F401
from tests.support import machines
from tests.support.clients import Person
from tests.support.people import befriend
from tests.support.writes import WALK, WRITES, Scene

pytestmark = [pytest.mark.once, pytest.mark.usefixtures("db", "issuer", "clock")]

# Each write that reaches someone, and the question that it must put to the policy.
ASKS = {
    **dict.fromkeys(["create_game", "join_game", "invite_player", "accept_invitation", "rematch"], "may_meet"),
    **dict.fromkeys(["add_friend", "react", "nudge"], "may_meet"),
    "start_season": "may_meet",
    "find_game": "may_meet_strangers",
    "cheer": "may_cheer",
}
# These only tell of what happens between two whom the policy has already let meet.
FOLLOWS = {
    "A dealt game goes on": [
        "start_game",
        "make_move",
        "resign",
        "resign_for_child",
        "set_plan",
        "expire_turn",
        "delete_me",
    ],
    "A season goes on, or ends": ["remove_member", "cancel_season"],
    "It ends a meeting": ["decline_invitation", "remove_player"],
    "A guardian has chosen it": ["approve_friend", "accept_guardianship", "remove_guardian"],
    "An organiser gave out the code, or has chosen it": ["join_group", "approve_member", "set_member_role"],
}
# The usual scenes of these reach nobody.
WITH_COMPANY = {
    "create_game": lambda s: s.after(befriend(s.mum, s.bob), seats=2, invite=[s.bob.id]),
    "find_game": lambda s: s.after(s.bob.find_game(seats=2), seats=2),
}


def before_others(sender):
    """What lies in front of anyone but the sender: entries, words, invitations, requests and company at a table."""
    rows = [
        Notification.objects.exclude(player=sender),
        Reaction.objects.exclude(recipient=sender),
        Cheer.objects.all(),
        Invitation.objects.exclude(invitee=sender),
        Friendship.objects.filter(~Q(addressee=sender), requester_approved=True),
        Seat.objects.filter(
            player=sender, game__in=Seat.objects.exclude(player=sender).exclude(player=None).values("game")
        ),
    ]
    return {row.pk for each in rows for row in each}


def check(name, monkeypatch):
    scene, asked = Scene(Person("rest")), {each: Mock(wraps=getattr(contact, each)) for each in ASKS.values()}
    arguments = (WITH_COMPANY.get(name) or WALK[name])(scene)
    for question, spy in asked.items():
        monkeypatch.setattr(contact, question, spy)
    before = before_others(scene.sender.id)

    getattr(scene.sender, name)(**arguments)

    reached = bool(before_others(scene.sender.id) - before)
    if name in ASKS:
        assert reached, "Give it a scene in which it reaches someone"
        assert asked[ASKS[name]].called, "It has not asked the policy"
    elif reached:
        assert any(name in names for names in FOLLOWS.values()), "It reaches someone, and is not listed"


@pytest.mark.parametrize("name", WRITES)
def test_a_write_that_reaches_someone_has_asked_the_policy(name, monkeypatch, settings):
    settings.SANDBOX = True

    check(name, monkeypatch)


def test_a_write_that_does_not_ask_is_caught_and_so_is_one_that_is_not_listed(monkeypatch, settings):
    settings.SANDBOX = True
    monkeypatch.setattr(reactions, "_listeners", lambda table, *_: table.seats)
    with pytest.raises(AssertionError, match="has not asked"), machines.undone():
        check("nudge", monkeypatch)

    monkeypatch.delitem(ASKS, "cheer")
    with pytest.raises(AssertionError, match="not listed"):
        check("cheer", monkeypatch)
