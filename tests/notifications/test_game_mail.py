"""What a mail says of a game: who, what happened, the score and the deadline, and never a card in a hand."""

import ast
import gettext
import re
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from uuid import uuid4

import pytest

from games.engine.cards import Card
from games.selectors import reports
from players.notifications import words
from tests.notifications.people import work_off
from tests.support import families, tables
from tests.support.people import consent
from tests.support.services import ROOT
from tests.support.tables import ask, deck, play

pytestmark = pytest.mark.once


@pytest.fixture
def mailed(clock, mailoutbox, settings):
    """Let ten minutes pass on a service that is no sandbox, and return the mails that went meanwhile."""

    def wait(minutes=10):
        settings.SANDBOX = False
        mailoutbox.clear()
        work_off()
        clock.run(minutes=minutes)
        work_off()
        settings.SANDBOX = True
        return list(mailoutbox)

    return wait


def kits_game(api, cards, *, name="Kit", **gran_is):
    """Kit is the first to move here, and Gran has only mail."""
    kit, gran = api.guest(name, birth_year=1949), families.adult(api, uuid4().hex[:8])
    gran.update_me(display_name="Gran", avatar="STAR", birth_year=1950, **gran_is)
    return kit, gran, tables.start(kit, gran, deck=cards)


FOXES = deck("fox fox fox bear owl owl lion", "fox panda panda tiger zebra monkey frog", pile="penguin")


def test_a_turn_mail_says_who_what_happened_the_score_and_by_when(api, clock, mailed):
    clock.jump(datetime(2030, 7, 1, 17, 30, tzinfo=UTC))
    kit, _, game = kits_game(api, FOXES, time_zone="America/New_York")
    play(kit, game, ask(1, "fox")), play(kit, game, ask(1, "bear"))

    (mail,) = mailed()

    assert mail.subject == "Oh NO! It's your turn · Kit"
    for part in (mail.body, mail.alternatives[0].content):
        assert "Kit has moved" in part and "Please move by Tuesday, July 2, 1:30 p.m. (New York)." in part
    assert re.findall("^- (.*)", mail.body, re.MULTILINE) == [
        "Kit asked Gran, and got 1 card.",
        "Kit made a set of foxes.",
        "Kit asked Gran, and had to Go Wild.",
    ]
    assert re.findall(r"(\w+): (\d)$", mail.body, re.MULTILINE) == [("Kit", "1"), ("Gran", "0")]


def test_the_mail_is_in_the_readers_language_and_a_name_stays_text(api, clock, mailed):
    clock.jump(datetime(2030, 7, 1, 17, 30, tzinfo=UTC))
    kit, _, game = kits_game(api, FOXES, name="<b>%(who)s&", language="de", time_zone="Europe/Berlin")
    play(kit, game, ask(1, "fox")), play(kit, game, ask(1, "bear"))

    (mail,) = mailed()

    assert "<b>%(who)s& hat ein Quartett: Füchse." in mail.body
    assert "Bitte zieh bis Dienstag, 2. Juli, 19:30 Uhr (Berlin)." in mail.body
    assert "&lt;b&gt;%(who)s&amp;" in mail.alternatives[0].content and "<b>%" not in mail.alternatives[0].content


def test_after_a_block_the_mail_has_the_made_up_name(api, mailed):
    kit, gran, game = kits_game(api, FOXES)
    gran.block_player(player_id=kit.id)
    tables.play_turn(kit, game)

    (mail,) = mailed()

    assert "Kit" not in str(vars(mail)) and kit.get_me()["made_up_name"] in mail.subject


def test_two_games_that_differ_only_in_their_secrets_send_the_same_mail(api, mailed):
    one = deck("fox fox bear owl owl lion lion", "fox panda panda tiger zebra monkey frog", pile="owl")
    other = deck("zebra oh_no frog frog owl tiger fox", "zebra oh_no lion lion bear bear panda", pile="monkey")
    for cards, taken, missed in ((one, "fox", "lion"), (other, "zebra", "frog")):
        kit, _, game = kits_game(api, cards)
        play(kit, game, ask(1, taken)), play(kit, game, ask(1, missed))

    for title, minutes in (("your turn", 10), ("running out", 20 * 60)):
        texts = [mail.subject + mail.body + mail.alternatives[0].content for mail in mailed(minutes)]
        first, second = (re.sub(r"http\S+", "*", text) for text in texts)
        assert title in first and first == second


def test_no_mail_of_a_whole_game_names_a_kind_that_is_not_on_the_table(api, mailed):
    chance, cards = Random(4), deck()
    chance.shuffle(cards)
    mum, gran = families.adult(api, "Mum"), families.adult(api, "Gran")
    consent(mum, kit := families.child_of(mum), "MAIL")
    game, named = tables.start(gran, kit, deck=cards), set()
    while (view := gran.get_game(game))["status"] == "ACTIVE":
        mover = gran if view["my_turn"] else kit
        while moves := mover.get_game(game)["legal_moves"]:
            play(mover, game, chance.choice(moves))
        on_the_table = {each["card"] for seat in gran.get_game(game)["seats"] for each in seat["sets"]}
        for mail in mailed(minutes=3 * 60):
            text = re.sub(r"http\S+", "", mail.subject + mail.body + mail.alternatives[0].content).upper()
            named |= {card for card in Card if card in text}
            assert named <= on_the_table
    assert named and "has won" in mail.body


@pytest.mark.parametrize("language", sorted(words.LANGUAGES - {"en"}))
def test_every_sentence_of_a_report_is_translated(language):
    calls = [node for node in ast.walk(ast.parse(Path(reports.__file__).read_text())) if isinstance(node, ast.Call)]
    given = [call.args[0] for call in calls if ast.unparse(call.func) in ("_", "gettext_noop", "ngettext")]
    catalogue = gettext.translation("django", ROOT / "games/locale", [language])._catalog

    translated = {key if isinstance(key, str) else key[0] for key in catalogue}
    assert translated - {""} == {each.value for each in given if isinstance(each, ast.Constant)}
