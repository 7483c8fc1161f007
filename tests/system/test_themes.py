"""A studio's own name, pictures, colours and language, from a folder beside an installed wheel."""

import subprocess

import polib
import pytest
from playwright.sync_api import expect

from ohno_service.config.environment import WrongSetting
from ohno_service.web import themes
from tests.browser.phones import Phone, profile_of, starting_with
from tests.support.browser import PHONE, chromium, open_page  # noqa: F401
from tests.support.clients import OverHttp, Person
from tests.support.families import adult_at
from tests.support.installing import a_wheel, install, run
from tests.support.services import OHNO, ROOT, Server, clean_environment, free_port, wait_for
from tests.support.tables import ask, deck, play, start

NAME = "Łów <Karty> & 100%"
WOLF = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="grey"/></svg>'
POLISH = {
    "django": {
        "It's your turn": "Twoja kolej",
        "%(who)s has moved. Your %(app_name)s game is waiting for you.": "Ruch: %(who)s. Gra %(app_name)s czeka.",
        "No game has that code.": "Żadna gra nie ma tego kodu.",
        "%(who)s asked %(other)s, and got %(count)s card.": [
            f"%(who)s dostaje %(count)s {cards}." for cards in ("kartę", "karty", "kart", "karty")
        ],
    },
    "djangojs": {
        "Play now": "Graj",
        "{0} card": ["{0} karta", "{0} karty", "{0} kart", "{0} karty"],
        "{0} fox": ["{0} wilk", "{0} wilki", "{0} wilków", "{0} wilka"],
    },
}


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def translate(path, sentences):
    """Fill in some sentences of a catalogue and save it with its compiled form, as a translator's editor does."""
    catalogue = polib.pofile(path)
    for english, said in sentences.items():
        entry = catalogue.find(english)
        entry.msgstr, entry.msgstr_plural = (said, {}) if isinstance(said, str) else ("", dict(enumerate(said)))
    catalogue.save()
    catalogue.save_as_mofile(path.with_suffix(".mo"))


@pytest.mark.slow
@pytest.mark.browser
def test_an_installed_wheel_shows_its_theme_in_the_app_a_mail_a_push_and_a_refusal(tmp_path, open_page):  # noqa: F811
    ohno, theme = install(a_wheel, tmp_path), tmp_path / "theme"
    options = {"OHNO_DATA_DIR": tmp_path / "data", "OHNO_THEME_DIR": theme, "OHNO_APP_NAME": NAME, "OHNO_SANDBOX": 1}
    save(theme / "pictures/cards/FOX.svg", WOLF)
    save(theme / "theme.css", ":root { --paper: #ddeeff; }")
    save(theme / "templates/notifications/mail.txt", '{% include "signature.txt" %}')
    ours = (ROOT / "players/notifications/templates/notifications/mail.txt").read_text()
    save(theme / "templates/signature.txt", f"{ours}Pozdrawiamy")
    for language in ("pl", "en"):
        run(*ohno, "start_language", language, env=clean_environment(**options))
    for domain, sentences in POLISH.items():
        translate(theme / f"locale/pl/LC_MESSAGES/{domain}.po", sentences)
    translate(theme / "locale/en/LC_MESSAGES/djangojs.po", {"{0} fox": ["{0} wolf", "{0} wolves"]})

    with Server(ohno=ohno, cwd=tmp_path / "empty", from_nothing=True, **options) as server:
        api = Person("rest", OverHttp(server.url))
        ann, ola = api.guest("Ann", birth_year=1950), adult_at(api, "Ola")
        ola.update_me(language="pl")
        ola.set_alert_preferences(changes=[{"enabled": True}])
        ola.register_push_address(channel="EXPO", token="ExponentPushToken[ola]")
        game = start(ann, ola, deck=deck("owl bear bear lion lion frog frog", "owl owl fox fox zebra tiger panda"))
        play(ann, game, ask(1, "owl")), play(ann, game, ask(1, "lion"))

        def told(channel):
            sent = ola.list_sandbox_outbox()["items"]
            return next((each for each in sent if (each["kind"], each["channel"]) == ("YOUR_TURN", channel)), None)

        push, mail = wait_for(lambda: told("EXPO")), wait_for(lambda: told("EMAIL"))
        assert push["title"] == "Twoja kolej" and push["body"].endswith(f"Gra {NAME} czeka.")
        assert "Ann dostaje 2 karty." in mail["body"] and mail["body"].endswith("Pozdrawiamy")
        assert f"Open {NAME}" in mail["body"] and "Oh NO!" not in mail["body"]
        refusal = ola.send("POST", "/api/v1/games/join", {"invite_code": "ZZZZZZZZ"})
        assert refusal.json()["user_message"] == "Żadna gra nie ma tego kodu."

        manifest = api.send("GET", "/manifest.webmanifest").json()
        assert (manifest["name"], manifest["theme_color"]) == (NAME, "#ddeeff")
        assert (
            api.send("GET", "/pictures/cards/FOX.svg").text == WOLF != api.send("GET", "/pictures/cards/OWL.svg").text
        )

        welcome = open_page(server.url, **PHONE, locale="pl-PL")
        for page in ("/", "/join/ABCD2345"):
            welcome.goto(server.url + page)
            expect(welcome.locator(".logo")).to_have_text(NAME)
            assert "Oh NO!" not in welcome.title()
            assert welcome.evaluate("getComputedStyle(document.body).getPropertyValue('--paper')") == "#ddeeff"
            assert welcome.evaluate("fetch(document.querySelector('.FOX img').src).then((got) => got.text())") == WOLF
        welcome.goto(server.url)
        Phone(welcome).sees("Graj")
        Phone(welcome).sees("How to play")

        table = open_page(server.url, **PHONE, locale="pl-PL")
        table.add_init_script(starting_with(profiles=profile_of(ola)))
        table.goto(f"{server.url}/#/games/{game['id']}")
        Phone(table).tap("Let’s play")
        expect(table.get_by_role("button", name="2 wilki")).to_be_visible()
        said = "import(document.querySelector('[src$=\"main.js\"]').src.replace('main', 'words')).then((words) => %s)"
        assert table.evaluate(said % "[1, 2, 5, 22].map(words.cards)") == ["1 karta", "2 karty", "5 kart", "22 karty"]
        Phone(table).visit("settings").page.get_by_role("radio", name="English").click()
        expect(table.get_by_role("radio", name="Polski")).to_be_visible()
        expect(table.locator("html")).to_have_attribute("lang", "en")
        assert table.evaluate(said % "[words.cardCount(2, 'FOX'), words.cardCount(2, 'OWL')]") == ["2 wolves", "2 owls"]


def compiled(english, said, plural="nplurals=2; plural=(n != 1);"):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": plural}
    forms = {"msgstr": said} if isinstance(said, str) else {"msgid_plural": "s", "msgstr_plural": dict(enumerate(said))}
    catalogue.append(polib.POEntry(msgid=english, **forms))
    return catalogue.to_binary()


CATALOGUE = "locale/it/LC_MESSAGES/django"
BROKEN = [
    ("pictures/cards/FOX.svg", "<svg", "unclosed token"),
    ("pictures/cards/FOX.svg", "<svg/>", "xmlns"),
    ("pictures/cards/fox.png", b"", "pictures/cards/FOX.svg"),
    ("pictures/FOX.svg", WOLF, "pictures/cards/FOX.svg"),
    ("theme.css", ":root { --paper: red;", "brackets"),
    ("theme.css", "/* é */".encode("latin-1"), "utf-8"),
    ("templates/web/page.html", "{% if %}", "if tag"),
    ("templates/web/error.html", '{% extends "web/paeg.html" %}', "web/paeg.html"),
    (f"{CATALOGUE}.po", 'msgid "a"\nmsgstr "b"\n', "ohno compilemessages"),
    (f"{CATALOGUE}.po", "msgid\n", "Syntax error"),
    (f"{CATALOGUE}.mo", b"nonsense", "magic number"),
    (f"{CATALOGUE}.mo", compiled("%(who)s is back.", "%(chi)s è qui."), "%(chi)"),
    (f"{CATALOGUE}.mo", compiled("%(who)s is back.", "%(who)s al 100%."), "%%"),
    (f"{CATALOGUE}.mo", compiled("{0} card", ["una"]), "2 plural forms"),
    (f"{CATALOGUE}.mo", compiled("a", "b", "nplurals=2; plural=alert(n);"), "plural form"),
    ("locale/it/django.mo", compiled("a", "b"), "LC_MESSAGES"),
    ("locale/pt-br/LC_MESSAGES/django.mo", compiled("a", "b"), "pt_BR"),
]


@pytest.mark.parametrize(("name", "content", "why"), BROKEN, ids=[f"{each[0]}-{each[2]}" for each in BROKEN])
def test_a_broken_file_is_named_with_its_fault(tmp_path, settings, name, content, why):
    settings.THEME_DIR = tmp_path
    save(tmp_path / name, content)

    with pytest.raises(WrongSetting) as raised:
        themes.check.__wrapped__()

    assert f"{tmp_path / name}: " in str(raised.value) and why in str(raised.value)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "name"), [("serve", "locale/en/LC_MESSAGES/django.mo"), ("worker", "templates/notifications/mail.txt")]
)
def test_a_broken_theme_stops_the_start_with_one_line(tmp_path, command, name):
    save(tmp_path / "theme" / name, "{% nonsense %}")
    environment = clean_environment(OHNO_DATA_DIR=tmp_path / "data", OHNO_THEME_DIR=tmp_path / "theme")
    arguments = ["--port", str(free_port())] if command == "serve" else []

    ended = subprocess.run([*OHNO, command, *arguments], env=environment, capture_output=True, text=True, timeout=200)

    (line,) = ended.stderr.splitlines()
    assert ended.returncode == 1 and line.startswith(f"ohno: OHNO_THEME_DIR has a broken file, {tmp_path}/theme/{name}")
