"""Notification mail, its defaults, and unsubscribing."""

import email
import email.policy
import re
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.test import Client

from players.families.models import Consent
from players.notifications.channels import Channel
from players.notifications.delivery import preferences, render, screening, unsubscribe
from players.notifications.kinds import NotificationKind
from players.notifications.models import Attempt, Delivery
from tests.notifications.people import GAME, Person, later, outcomes, work

pytestmark = pytest.mark.django_db

ADDRESS = "ann@example.com"


def test_a_mail_has_both_parts_in_the_players_language_and_one_click_stops_the_next(smtp):
    ann = Person.new(email=ADDRESS, language="fr-CA")
    ann.tell()
    work()
    work(later(minutes=10))

    [envelope] = smtp.envelopes
    message = email.message_from_bytes(envelope.content, policy=email.policy.default)
    assert (envelope.rcpt_tos, message["Subject"]) == ([ADDRESS], "Oh NO! À toi de jouer")
    link = re.search(rb"^List-Unsubscribe:\s+<(\S+)>\r$", envelope.content, re.MULTILINE)[1].decode()
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    for form in ("plain", "html"):
        assert all(part in message.get_body([form]).get_content() for part in ("t’attend", str(GAME), link))

    provider, path = Client(enforce_csrf_checks=True), urlsplit(link).path
    assert "Ne plus recevoir" in provider.get(path).text
    assert preferences.wanted(ann.id, Channel.EMAIL, is_child=False)
    assert provider.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    ann.tell("TURN_REMINDER", now=later(hours=1))
    work(later(hours=1))
    assert outcomes() == ["SENT", "TURNED_OFF"]
    assert preferences.wanted(ann.id, Channel.FCM, is_child=False) == set(NotificationKind)


def test_an_altered_link_changes_nothing_and_a_deleted_players_link_is_harmless(client):
    ann, ben = Person.new(), Person.new("Ben")
    path = urlsplit(unsubscribe.link(ann.id)).path
    for wrong in (path.replace(ann.id.hex, ben.id.hex), path[:-1], "/unsubscribe/é%00"):
        assert client.post(wrong).status_code == 404
    assert preferences.wanted(ben.id, Channel.EMAIL, is_child=False)
    ann.update(deleted_at=later(days=1))
    assert client.post(path).status_code == 200


@pytest.mark.once
@pytest.mark.parametrize(("code", "expected"), [(451, ["RETRY", "SENT"]), (550, ["REFUSED"])])
def test_a_deferred_mail_is_tried_again_and_a_refused_one_is_not(smtp, caplog, code, expected):
    smtp.refusals.append(f"{code} <{ADDRESS}> not now")
    Person.new(email=ADDRESS).tell("TURN_REMINDER")
    work()
    work(later(minutes=5))
    assert outcomes() == expected
    assert Attempt.objects.first().detail == f"SMTP {code}"
    assert ADDRESS not in caplog.text


def test_with_the_console_backend_mail_is_printed(settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    Person.new(email=ADDRESS).tell("TURN_REMINDER")
    work()
    assert "Subject: Oh NO! Time is running out" in capsys.readouterr().out


def test_a_guest_gets_no_mail():
    Person.new().tell("TURN_REMINDER")
    work()
    assert not Delivery.objects.exists()


def test_someone_at_the_table_gets_no_mail_for_a_turn(mailoutbox):
    Person.new(email=ADDRESS).tell()
    work()
    work(later(minutes=10), is_current=lambda notification: False)
    assert (mailoutbox, outcomes()) == ([], ["OUT_OF_DATE"])


def test_someone_with_pushes_is_mailed_the_reminder_but_not_the_turn(expo, mailoutbox):
    ann = Person.new(email=ADDRESS).register()
    ann.tell()
    ann.tell("TURN_REMINDER", game=uuid4())
    work()
    work(later(hours=1))
    assert [mail.subject for mail in mailoutbox] == ["Oh NO! Time is running out"]


def test_a_childs_mail_goes_to_the_parent_only_when_turned_on_and_names_the_child(mailoutbox):
    child = Person.new(email=ADDRESS).child()
    child.tell("TURN_REMINDER")
    work()
    assert mailoutbox == []
    Consent.objects.create(child_id=child.id, kind="MAIL", given_at=later())
    child.tell("TURN_REMINDER", turn=2)
    work()
    [mail] = mailoutbox
    assert mail.to == [ADDRESS] and "for your child: ⭐ Wilhelmina" in mail.body
    assert mail.subject == "Oh NO! ⭐ Wilhelmina · Time is running out"


def test_a_childs_mail_and_its_unsubscribe_page_follow_the_parents_language(mailoutbox):
    mum = Person.new(email=ADDRESS)
    child = mum.child().update(language="es")
    Consent.objects.create(child_id=child.id, kind="MAIL", given_at=later())
    mum.update(language="de-at")
    entry = child.tell("TURN_REMINDER")
    work()

    mum.tell("TURN_REMINDER")
    work()

    for_child, her_own = mailoutbox
    assert for_child.extra_headers["Content-Language"] == "de"
    assert for_child.subject.endswith(her_own.subject.removeprefix("Oh NO! "))
    assert "Kind" in for_child.body and '<html lang="de">' in for_child.alternatives[0].content
    assert "abbestellen" in Client().get(unsubscribe.link(child.id)).text
    assert render.alert(entry).language == "es"


def test_an_account_gets_a_limited_number_of_mails_a_day(mailoutbox):
    ann = Person.new(email=ADDRESS)
    for count in (screening.MAILS_PER_DAY, 2):
        for _ in range(count):
            ann.tell("INVITED", game=uuid4())
        work()
    assert len(mailoutbox) == screening.MAILS_PER_DAY
    ann.tell("INVITED", now=later(days=1))
    work(later(days=1))
    assert len(mailoutbox) == screening.MAILS_PER_DAY + 1
