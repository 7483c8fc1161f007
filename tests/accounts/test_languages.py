"""Sign-in mails and the public pages, in every language."""

import ast
import gettext
import html
import re
from pathlib import Path

import pytest
from django.core import mail as mailbox
from django.test import Client
from django.utils import timezone, translation
from django.utils.translation.template import templatize

from ohno_service.flows.address_moves import mail as move_mail
from ohno_service.flows.consequences import effects, previews
from players.accounts.models import Player
from players.notifications import words
from players.notifications.delivery import unsubscribe
from players.sign_in import mail
from players.sign_in.models import EmailCode
from tests.support.clients import Person
from tests.support.families import adult, code_for
from tests.support.services import ROOT

OTHERS = sorted(words.LANGUAGES - {"en"})
PAGES = [
    "api/templates/api/delete_account.html",
    "api/templates/api/stop_address_move.html",
    *(f"web/templates/web/{name}.html" for name in ("page", "invite", "error")),
]


def sentences_of_pages():
    code = "".join(templatize((ROOT / "ohno_service" / page).read_text()) for page in PAGES)
    found = re.findall(r"""gettext\((u?'(?:\\.|[^'])*'|u?"(?:\\.|[^"])*")\)""", code)
    return set(map(ast.literal_eval, found)) | sentences_in(effects) | sentences_in(previews) | sentences_in(move_mail)


def sentences_of_mails():
    return sentences_in(mail)


def sentences_in(module):
    calls = [node for node in ast.walk(ast.parse(Path(module.__file__).read_text())) if isinstance(node, ast.Call)]
    given = [call.args[0] for call in calls if ast.unparse(call.func) in ("_", "gettext", "translation.gettext")]
    return {each.value for each in given if isinstance(each, ast.Constant)}


def marks(sentence):
    return re.findall(r"%\(\w+\)s|<.*?>", sentence)


def phrases(page):
    return {html.unescape(each).strip() for each in re.split("<[^>]*>", page.text) if re.search("[a-z]{3}", each)}


def speaking(language, person):
    """The same person, whose app sends Accept-Language."""
    speaker = person.using()
    speaker.send = lambda method, path, body, headers=None: person.send(
        method, path, body, {**(headers or {}), "Accept-Language": language}
    )
    return speaker


def last_mail(email):
    mail.send_due(now=timezone.now())
    return [each for each in mailbox.outbox if each.to == [email]][-1]


@pytest.mark.once
@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize(("app", "in_use"), [("ohno_service", sentences_of_pages), ("players", sentences_of_mails)])
def test_no_sentence_is_missing_and_the_compiled_file_matches_its_source(app, in_use, language):
    source = ROOT / app / "locale" / translation.to_locale(language) / "LC_MESSAGES/django.po"
    entries = re.findall(r'^msgid ((?:".*"\n)+)msgstr ((?:".*"\n)+)', source.read_text(encoding="utf-8"), re.MULTILINE)
    written = dict(ast.literal_eval(f"({original},{translated})") for original, translated in entries[1:])
    compiled = gettext.translation("django", ROOT / app / "locale", [language])

    assert set(written) == in_use()
    for sentence, said in written.items():
        assert compiled.gettext(sentence) == said != sentence
        assert sorted(marks(said)) == sorted(marks(sentence))


@pytest.mark.once
@pytest.mark.parametrize("language", OTHERS)
def test_no_public_page_keeps_an_english_phrase(db, settings, language):
    settings.APP_STORE_URL = settings.PLAY_STORE_URL = "https://example.com/app"
    link = unsubscribe.link(Player.objects.get(id=Person("rest").guest().id).id)

    def visit(language):
        browser = Client(headers={"Accept-Language": language})
        yield from map(browser.get, ["/join/ABCD2345", "/join/AB", "/delete-account", link, f"{link}x", "/nowhere"])
        yield browser.post(link)
        yield browser.post("/delete-account", {"email": "no address"})
        adult(Person("rest"), "Mum")
        for email in ("mum@example.com", "nobody@example.com"):
            yield browser.post("/delete-account", {"email": email})
            yield browser.post("/delete-account", {"email": email, "code": "1"})
            yield browser.post("/delete-account", {"email": email, "code": code_for(email)})
        yield Client(enforce_csrf_checks=True, headers={"Accept-Language": language}).post("/delete-account")

    for english, page in zip(list(visit("tlh")), list(visit(f"tlh, {language}-CH;q=0.8, en;q=0.5")), strict=True):
        assert page.status_code == english.status_code
        assert '<html lang="en">' in english.text
        assert f'<html lang="{language}">' in page.text
        assert "Accept-Language" in page["Vary"]
        assert phrases(page)
        assert phrases(page) & phrases(english) == set()


def test_a_page_shows_a_refusal_in_the_players_words_and_typed_text_as_text(db):
    browser = Client(headers={"Accept-Language": "de"})
    page = browser.post("/delete-account", {"email": "<marquee>", "code": "1"})

    assert page.status_code == 422
    assert {"Der Code, den wir an <marquee> geschickt haben"} < phrases(page)
    assert re.search('role="alert">[^<]*E-Mail-Adresse', page.text)
    assert "<marquee>" not in page.text
    assert "That does not look like an email address." in Client().post("/delete-account", {"email": "x"}).text


def test_a_fault_of_ours_is_told_in_the_browsers_language(monkeypatch):
    monkeypatch.setattr(unsubscribe, "_read", None)
    page = Client(raise_request_exception=False).get("/unsubscribe/x", headers={"Accept-Language": "fr"})
    assert (page.status_code, '<html lang="fr">' in page.text, "went wrong" in page.text) == (500, True, False)


def test_the_unsubscribe_page_falls_back_on_the_players_language(db):
    ann = Person("rest").guest()
    ann.update_me(language="es")
    link = unsubscribe.link(Player.objects.get(id=ann.id).id)

    assert "Dejar de recibir" in Client().get(link, headers={"Accept-Language": "tlh"}).text
    assert "abbestellen" in Client().get(link, headers={"Accept-Language": "de"}).text


def test_each_mail_is_in_the_language_of_the_request_or_else_the_players_own(api, ann):
    old, new = "old@example.com", "new@example.com"
    speaking("fr-CA", api).start_email_login(email=old)
    assert last_mail(old).subject == "Oh NO! Ton code de connexion"

    ann.update_me(language="es-MX")
    ann.start_email_login(email=old)
    assert last_mail(old).subject == "Oh NO! Tu código para entrar"
    ann.confirm_email_login(email=old, code=code_for(old))

    speaking("de", ann).start_email_change(email=new)
    assert last_mail(new).subject == "Oh NO! Bestätige deine neue Adresse"
    assert "Er gilt einmal, 15 Minuten lang." in last_mail(new).body
    speaking("fr", ann).confirm_email_change(email=new, code=code_for(new))
    assert last_mail(old).body.startswith("Ton compte a été transféré")

    Client().post("/delete-account", {"email": new}, headers={"Accept-Language": "de"})
    assert "endgültig zu löschen" in last_mail(new).body


def test_a_mail_in_a_language_without_words_is_english(db):
    email = "ann@example.com"
    Person("rest").start_email_login(email=email)
    EmailCode.objects.update(language="tlh")

    assert last_mail(email).body == (
        f"Enter this code to sign in to Oh NO!\n\n{code_for(email)}\n\n"
        "It works once, for 15 minutes. Never pass it on.\nIf you did not ask for it, you can ignore this mail.\n"
    )
