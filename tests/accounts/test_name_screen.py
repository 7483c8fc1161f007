"""Strangers see the made-up name in place of one with a way to reach someone, or an offensive word."""

import pytest

from players.names import screen, word_lists
from tests.support.model_app import App
from tests.support.people import befriend, matched

UNFIT = """Call 0171 2345678|+1 (555) 010-9999|Ann ٠١٧١٢٣٤٥٦٧|５５５ ０１０ ９９９９
ann@example.com|ann (at) example|@ann_x
Ann#1234|snap: annx|insta ann.x|example.com|example . com|example dot com|www.example|https://x
t.me/ann|Ann 12 Baker Street|Hauptstraße 5|Calle Mayor 5|5 rue de la Paix|Shit|big SHIT|sh1t|$hit
shiiiit|s h i t|s.h.i.t|sh\u200dit|ѕhіt|ShitHead99|xXfuckXx|Bitch123|You idiot|Arschloch|DuArschloch
SCHEISSE|Scheiße|Hurensohn99|Hijo de puta|cabrón|CABRON|gilipollas|Connard|enculé|fils de pute|Salope!
Ann🖕"""
ORDINARY = """Ann|Scunthorpe|Cassandra|Dickens|Hancock|Penistone|Assisi|Sussex|Titus|Analía|Nazir|Yoshitaka|Fukuda
Cumberbatch|Peter|Péter|Dick|Concha|Con|Constance|Marschall|Computadora|Hercule|Pissarro|Montenegro
Classic Bass|Dominique|Mose|Ann 2015|Ben 7|R2-D2|Mr.Bean|Dr. No|J.R.R. Tolkien|St. John|Lois Lane
Ann & Bob|Mum <3|Zoë 🦊|Oma (Köln)|李明|محمد|Саша|Jean-Pierre|O'Connell|Ana con Luis|A.J.|Tom!|Player 455
Grape Ape|Therapist|Snap Dragon|Hedwig 3|Anna S.|xX Max Xx|Team #1"""


def each_of(names):
    return names.replace("\n", "|").split("|")


@pytest.mark.once
def test_unfit_names_are_spotted_and_ordinary_ones_pass():
    made_up = [name for names in word_lists.BY_LANGUAGE.values() for name in names]

    assert [name for name in each_of(UNFIT) if not screen.is_unfit(name)] == []
    assert [name for name in (*each_of(ORDINARY), *made_up) if screen.is_unfit(name)] == []


@pytest.mark.once
def test_the_operator_adds_words_and_phrases(settings):
    names = ["GRÜNKOHL fan", "big meanie", "BigMeanie", "Grünkohlsuppe", "Big Ben"]
    assert not any(map(screen.is_unfit, names))

    settings.BLOCKED_WORDS = ("grünkohl", "Big Meanie", "!?")

    assert list(map(screen.is_unfit, names)) == [True, True, True, False, False]


def test_a_stranger_sees_the_made_up_name_until_they_are_friends(clock, api, bob):
    rude = api.guest("Idiot 0171 2345678")
    game, me = matched(rude, bob), rude.get_me()
    app, began = App(bob), clock.now

    def seen_by(reader):
        return next(s["player"]["display_name"] for s in reader.get_game(game)["seats"] if s["player"]["id"] == rude.id)

    assert (seen_by(bob), seen_by(rude)) == (me["made_up_name"], "Idiot 0171 2345678")
    assert "Idiot" not in str([bob.list_notifications(), bob.get_home(), bob.get_export()])
    assert "Bob" in str(rude.get_game(game))

    clock.jump(seconds=1)
    befriend(rude, bob)

    assert seen_by(bob) == "Idiot 0171 2345678"
    app.follow(began)
    app.check(clock.now)
