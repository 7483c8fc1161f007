"""The whole loop for every kind: something happens, a mail and a push arrive, and their link leads to what they ask."""

import email
import email.policy
import re
from dataclasses import dataclass

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from players.notifications.kinds import NotificationKind
from tests.browser.phones import Phone, profile_of, starting_with
from tests.notifications.people import send_all
from tests.support import families, groups, tables
from tests.support.browser import PHONE, chromium, open_page  # noqa: F401
from tests.support.clients import OverHttp, Person
from tests.support.clock import sweep
from tests.support.fakes import Browser, Reply
from tests.support.people import consent

pytestmark = [pytest.mark.browser, pytest.mark.once, pytest.mark.slow]
expect.set_options(timeout=30_000)


@dataclass
class Story:
    """`me` is told, and `bob` is the cause. Each kind's function stops at `yield`, and gets the phone there."""

    me: Person
    bob: Person
    clock: object

    def game(self, first=None, *more, **setup):
        order = [self.me, self.bob] if first is self.me else [self.bob, self.me]
        for year, person in enumerate(order):
            if not person.get_account()["is_child"]:
                person.update_me(birth_year=1950 + year)
        with override_settings(SANDBOX=True):
            game = tables.start(*order, *more, **({} if more else {"deck": tables.USUAL}), **setup)
        self.clock.jump(seconds=1)
        return game

    def my_turn(self, **setup):
        game = self.game(**setup)
        tables.play(self.bob, game, tables.ask(1, "lion"))
        self.clock.jump(seconds=1)
        return game

    def moves(self, phone, game):
        before = self.me.get_game(game)["version"]
        phone.tap("Let’s play")
        phone.move()
        phone.until(f"document.querySelector('main').dataset.version > {before}")
        assert tables.actions(self.me, game, before)[0]["by"] == "PLAYER"

    def adult(self, name):
        with override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend"):
            return families.adult(self.bob, name)

    def befriend(self):
        self.me.add_friend(friend_code=self.bob.get_friend_code()["code"])
        if self.me.get_account()["is_child"]:
            self.me.parent.approve_friend(child_id=self.me.id, player_id=self.bob.id)
        self.bob.add_friend(player_id=self.me.id)


def invited(story):
    story.befriend()
    game = story.bob.create_game(seats=2, invite=[story.me.id])
    phone = yield
    phone.sees("Bob wants to play")
    phone.tap("Accept")
    expect(phone.page.locator("main.table")).to_be_visible()
    assert story.me.get_game(game)["status"] == "ACTIVE"


def game_started(story):
    story.game()
    phone = yield
    phone.sees("Bob’s turn")


def your_turn(story):
    game = story.my_turn()
    story.moves((yield), game)


def turn_reminder(story):
    game = story.my_turn()
    story.clock.run(hours=20)
    story.moves((yield), game)


def nudged(story):
    game = story.my_turn(turn_seconds=None)
    story.clock.run(days=1)
    story.bob.nudge(game)
    phone = yield
    phone.sees("Bob is waiting for your move.")
    story.moves(phone, game)


def turn_missed(story):
    story.my_turn()
    story.clock.run(hours=24, minutes=1)
    phone = yield
    phone.sees("played for you")


def seat_away(story):
    game = story.my_turn()
    while story.me.get_game(game)["seats"][1]["status"] != "AWAY":
        tables.play_turn(story.bob, game)
        story.clock.run(hours=24, minutes=1)
    phone = yield
    phone.tap("Let’s play", "I’m back")
    expect(phone.button("I’m back")).to_have_count(0)
    assert story.me.get_game(game)["seats"][1]["status"] == "PLAYING"


def game_expiring(story):
    game = story.my_turn(turn_seconds=None)
    story.clock.run(days=83, minutes=1)
    story.moves((yield), game)


def opponent_left(story):
    cat = story.bob.guest("Cat")
    cat.resign(story.game(None, cat))
    phone = yield
    expect(phone.page.locator(".seat", has_text="Cat")).to_contain_text(re.compile("resigned", re.IGNORECASE))


def game_over(story):
    story.bob.resign(story.game())
    phone = yield
    phone.sees("You win!")


def invitation_declined(story):
    story.befriend()
    game = story.me.create_game(seats=2, invite=[story.bob.id])
    story.bob.decline_invitation(invitation_id=story.bob.list_invitations()["items"][0]["id"])
    phone = yield
    phone.sees(game["invite_code"][-3:])


def removed_from_lobby(story):
    game = story.bob.create_game(seats=3)
    story.me.join_game(invite_code=game["invite_code"])
    story.bob.remove_player(game, player_id=story.me.id)
    phone = yield
    phone.sees("took you out of a game")


def friend_request(story):
    story.bob.add_friend(friend_code=story.me.get_friend_code()["code"])
    phone = yield
    phone.tap("Accept")
    expect(phone.button("Play Bob")).to_be_visible()


def friend_accepted(story):
    story.befriend()
    phone = yield
    phone.tap("Play Bob")
    phone.sees("Invited")


def approval_needed(story):
    kit = families.child_of(story.me)
    kit.add_friend(friend_code=story.bob.get_friend_code()["code"])
    phone = yield
    phone.tap("Approve")
    expect(phone.button("Approve")).to_have_count(0)
    assert [each["status"] for each in story.bob.list_friends()["items"]] == ["WAITING_FOR_ME"]


def guardians_changed(story):
    kit = families.child_of(story.me)
    families.add_guardian(story.me, kit, story.adult("Dad"))
    phone = yield
    phone.tap("Remove Dad", "Yes")
    expect(phone.button("Remove Dad")).to_have_count(0)


def child_signed_out(story):
    kit = families.child_of(dad := story.adult("Dad"))
    families.add_guardian(dad, kit, story.me)
    dad.delete_me()
    phone = yield
    phone.tap("Get a pairing code")
    code = phone.page.locator("strong.code").inner_text()
    assert Person("rest", story.me.transport).pair_device(code=code)["player"]["id"] == kit.id


def no_longer_guardian(story):
    kit = families.child_of(dad := story.adult("Dad"))
    families.add_guardian(dad, kit, story.me)
    dad.remove_guardian(child_id=kit.id, player_id=story.me.id)
    phone = yield
    phone.sees("You are no longer a guardian")


def child_game_over(story):
    kit = families.child_of(story.me)
    story.me.set_child_alerts(child_id=kit.id, game_ends=True)
    story.bob.resign(tables.start(kit, story.bob))
    sweep()
    phone = yield
    phone.sees("Kit wins!")


def child_waited_for(story):
    kit = families.child_of(story.me)
    story.bob.update_me(birth_year=1950)
    game = tables.start(story.bob, kit)
    tables.play_turn(story.bob, game)
    story.bob.nudge(game)
    send_all()
    sweep()
    phone = yield
    phone.tap("Open as Kit")
    Story(kit, story.bob, story.clock).moves(phone, game)


def child_changed(story):
    kit = families.child_of(story.me)
    consent(families.add_guardian(story.me, kit, story.adult("Dad")), kit, "STRANGERS", False)
    phone = yield
    phone.sees("because of a no from Dad")


def blocked_in_game(story):
    game = tables.start(kit := families.child_of(story.me), story.bob)
    kit.block_player(player_id=story.bob.id)
    phone = yield
    phone.tap("End the game with Bob", "Yes")
    expect(phone.button("End the game")).to_have_count(0)
    assert kit.get_game(game)["status"] == "FINISHED"


def asked_to_join(story):
    story.bob.join_group(code=groups.group_of(story.me)["join_code"])
    phone = yield
    phone.tap("Let Bob in")
    expect(phone.page.get_by_role("img", name="2 members")).to_be_visible()


def joined_group(story):
    groups.group_of(story.adult("Gran"), story.me)
    phone = yield
    phone.sees("No season yet")


def adult_joined(story):
    kit, group = families.child_of(story.me), groups.group_of(gran := story.adult("Gran"))
    groups.let_in(gran, groups.let_in(gran, group, kit, by=story.me), story.bob)
    phone = yield
    phone.tap("Members")
    phone.sees("Bob")
    expect(phone.button("Take Kit out")).to_be_enabled()


def now_organiser(story):
    group = groups.group_of(gran := story.adult("Gran"), story.me)
    gran.set_member_role(group_id=group["id"], player_id=story.me.id, role="ORGANISER")
    phone = yield
    phone.tap("Start a season", "Deal the first round")
    phone.sees("Round 1 of")


def season_over(story):
    season = groups.season_of(story.me, groups.group_of(story.me, story.bob), rounds=1)
    groups.resign_round(story.me, season, story.bob, story.me)
    story.clock.run(seconds=1)
    phone = yield
    expect(phone.page.locator(".place-1")).to_contain_text("Mum")


# The compulsory kinds have a mail of their own, which tests/browser/test_support_requests.py follows.
CASES = [(kind.value, "adult") for kind in NotificationKind if not kind.about.compulsory] + [
    *((kind, who) for kind in ("INVITED", "YOUR_TURN", "GAME_OVER") for who in ("tablet", "parent", "signed out")),
    ("APPROVAL_NEEDED", "signed out"),
]


def links(kind, smtp, browser, web_push):
    (push,) = [each for each in map(browser.read, web_push.requests) if each["data"]["kind"] == kind]
    letters = [email.message_from_bytes(each.content, policy=email.policy.default) for each in smtp.envelopes]
    (letter,) = [each for each in letters if each["To"] == "mum@example.com" and push["title"] in each["Subject"]]
    return re.search(r"http\S+", letter.get_body(["plain"]).get_content())[0], push["data"]["url"]


@pytest.mark.parametrize(("kind", "who"), CASES)
def test_an_alert_leads_to_what_it_asks_for(kind, who, live_server, open_page, settings, smtp, web_push, clock):  # noqa: F811
    settings.PUBLIC_URL = live_server.url
    api, browser = Person("rest", OverHttp(live_server.url)), Browser()
    with override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend"):
        me = mum = families.adult(api, "Mum")
    mum.set_alert_preferences(changes=[{"enabled": True}])
    if who in ("tablet", "parent"):
        me, sister = families.child_of(mum, birth_year=2024, allow_pushes=True), families.child_of(mum, "Sis")
        me.parent = mum
        consent(mum, me, "MAIL")
    address = {"channel": "WEB_PUSH", "token": f"{web_push.url}/me", **browser.keys}
    steps = globals()[kind.lower()](Story(me, api.guest("Bob"), clock))  # A new kind fails here.
    # A child's turn is mailed only when no push arrives, so the push service refuses it after it has been read.
    web_push.replies += [Reply(410)] * (me is not mum and kind != "INVITED")

    assert me.register_push_address(**address)["deliverable"]
    next(steps)
    send_all()
    clock.jump(minutes=11)
    send_all()
    mailed, pushed = links(kind, smtp, browser, web_push)

    assert mailed == pushed
    on_device = {"adult": [mum], "parent": [mum], "signed out": []}.get(who)
    page = open_page(live_server.url, **PHONE)
    profiles = profile_of(sister, me, mum) if on_device is None else on_device and profile_of(*on_device)
    page.add_init_script(starting_with(preferences={"pace": "instant"}, profiles=profiles))
    page.goto(mailed)
    phone = Phone(page)
    if who == "parent":
        phone.tap("Open as Kit")
    elif who == "signed out":
        sign_in(phone)
    with pytest.raises(StopIteration):
        steps.send(phone)
    assert next(each["read"] for each in me.list_notifications()["items"] if each["kind"] == kind)
    page.close()


def sign_in(phone):
    phone.tap("Sign in")
    phone.type("Email address", "mum@example.com")
    phone.tap("Mail me a code")
    phone.sees("We mailed a code")
    phone.page.reload()
    with override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend"):
        phone.type("The code", families.code_for("mum@example.com"))
    phone.page.get_by_role("button", name="Sign in").click()
