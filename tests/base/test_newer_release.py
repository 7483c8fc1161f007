"""A newer release may store kinds that this one does not know. They are skipped, as apps are asked to skip them."""

from uuid import UUID

from games.models import Action, Game, Reaction, Seat
from ohno_service.updates import feed
from players.accounts.models import Player
from players.families.models import Consent
from players.notifications.models import Notification, PushAddress
from players.sign_in.models import Identity
from tests.support.clock import sweep
from tests.support.families import adult, child_of
from tests.support.tables import USUAL, actions, ask, kinds, play, play_turn, start


def test_an_unknown_notification_or_reaction_is_left_out(clock, ann, bob):
    cursor = feed.start(UUID(bob.id), now=clock.now).cursor
    game = start(ann, bob)
    ann.react(game, emote="WOW")

    Notification.objects.update(kind="TROPHY_WON", player=bob.id, game_id=None)
    Reaction.objects.update(emote="SHRUG")

    assert (kinds(bob), bob.list_reactions(game)["items"], bob.get_home()["unread_notifications"]) == ([], [], 0)
    assert [str(each.game.id) for each in feed.after(UUID(bob.id), cursor, now=clock.now)] == [game["id"]]


def test_an_unknown_event_is_left_out_of_the_log_the_recap_and_what_bots_know(ann):
    game = start(ann, bots=["EXPERT"], deck=USUAL)
    play(ann, game, ask(1, "fox"))
    before = actions(ann, game), ann.get_hint(game)
    newer = [{"kind": "CONFETTI", "seat": 0}, {"kind": "SEAT_CHANGED", "seat": 0, "status": "NAPPING"}]

    for action in Action.objects.all():
        Action.objects.filter(number=action.number).update(events=[*newer, *action.events])

    assert (actions(ann, game), ann.get_hint(game)) == before
    play_turn(ann, game)
    sweep()
    assert ann.get_recap(game)["actions"]


def test_an_unknown_picture_level_or_reason_gets_a_fallback(ann):
    game, lobby = start(ann, bots=["EASY"], deck=USUAL), ann.leave_game(ann.create_game(seats=2))

    Player.objects.update(avatar="DRAGON")
    Seat.objects.filter(player=None).update(bot="GENIUS")
    Game.objects.filter(id=lobby["id"]).update(cancel_reason="BY_VOTE")

    mine, bots = ann.get_game(game)["seats"]
    assert (ann.get_me()["avatar"], mine["player"]["avatar"], bots["bot"]) == ("STAR", "STAR", "NORMAL")
    assert ann.get_game(lobby)["cancel_reason"] is None
    play(ann, game, ask(1, "bear"))
    sweep()
    assert ann.get_game(game)["my_turn"]


def test_an_unknown_consent_provider_or_channel_is_left_out(clock, api):
    mum = adult(api, "Mum")
    kit = child_of(mum)
    mum.register_push_address(channel="EXPO", token="ExpoPushToken[mum]")

    Consent.objects.create(child_id=kit.id, kind="VOICE_CHAT", given_at=clock.now)
    Identity.objects.create(account=Player.objects.get(id=mum.id).account, provider="PASSKEY", created_at=clock.now)
    PushAddress.objects.update(channel="PIGEON")

    assert [each["kind"] for each in mum.list_child_consents(child_id=kit.id)["items"]] == ["PLAY"]
    assert (mum.get_account()["providers"], mum.get_push_address()["channel"]) == ([], None)
