"""`ohno staff`, `demo` and `doctor`, run in this process."""

import io
import re
from random import Random

import pytest
from aiosmtpd.controller import Controller
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from games.models import Game, GameStatus, Seat
from ohno_service.base.models import DailyFigures, ServiceState
from ohno_service.management import startup
from ohno_service.management.sample import weeks
from ohno_service.staff.models import AuditEntry, Role, Staff
from tests.dashboard.desk import PASSWORD, game_url
from tests.support.clients import Person
from tests.support.clock import sweep
from tests.support.services import free_port


@pytest.fixture
def ohno(monkeypatch):
    """The test database is migrated already, and its connection must stay open."""
    monkeypatch.setattr(startup, "prepare", lambda: None)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        out = io.StringIO()
        try:
            call_command(*arguments, stdout=out)
        except CommandError as error:
            return f"{out.getvalue()}Failed: {error}"
        return out.getvalue()

    return run


@pytest.mark.django_db
def test_staff_are_made_and_changed_from_a_shell(ohno):
    assert "give --role" in ohno("staff", "sam")
    assert "too short" in ohno("staff", "sam", "--role", "support")
    assert "sam has the support role" in ohno("staff", "--role", "Support", typed=f" Sam\n{PASSWORD}\n")

    said = ohno("staff", "SAM", "--reveal-hands", "--new-password", typed="another long password\n")
    assert "may see live hands" in said
    assert Client().login(username="sam", password="another long password")
    assert Staff.objects.values_list("role", "may_reveal_hands").get() == (Role.SUPPORT, True)
    assert sorted(AuditEntry.objects.values_list("action", flat=True)) == ["add_staff", "change_staff"]
    assert "switched off" in ohno("staff", "sam", "--no-active")


@pytest.mark.django_db(transaction=True)
def test_the_demo_plays_sound_games_in_every_state_and_each_has_a_page(ohno, admin):
    list(weeks.fill(8, Random(1), now=(now := timezone.now())))

    assert set(Game.objects.values_list("status", flat=True)) == set(GameStatus)
    assert set(Seat.objects.values_list("status", flat=True)) == {"PLAYING", "AWAY", "RESIGNED"}
    assert not Game.objects.filter(due_at__lt=now).exists()
    assert sum(DailyFigures.objects.values_list("started", flat=True)) == Game.objects.exclude(dealt_at=None).count()
    assert "All 8 games match" in ohno("verify_games")
    assert all("Timeline" in admin.read(game_url(game)) for game in Game.objects.values("id"))
    said = ohno("demo", "1")
    assert "Added 1 games" in said and "games match" in ohno("verify_games")
    seasons = []
    for code in re.findall(r"\b[0-9A-Z]{8}\b", said):
        organiser = Person("rest").signed_in(Person("rest").pair_device(code=code))
        seasons += organiser.list_group_seasons(group_id=organiser.list_groups()["items"][0]["id"])["items"]
    assert [(each["status"], each["round"], len(each["standings"])) for each in seasons] == [
        ("RUNNING", 2, 4),
        ("FINISHED", 3, 4),
        ("RUNNING", 2, 10),
    ]


def test_the_demo_refuses_a_wrong_size_and_a_public_deployment(ohno, settings):
    assert "from 1 to" in ohno("demo", "0")
    settings.HTTPS = True
    assert "--force" in ohno("demo")


@pytest.mark.django_db
def test_the_doctor_says_what_to_fix(ohno, settings):
    settings.REDIS_URL = ""
    assert "FIX   Workers     None has swept" in ohno("doctor")
    sweep()
    assert "Nothing needs fixing" in ohno("doctor")

    ServiceState.objects.update_or_create(id=1, defaults={"key_digest": "of another key"})
    assert "Set one OHNO_SECRET_KEY" in ohno("doctor")


@pytest.mark.django_db
def test_the_doctor_tries_the_mail_server(ohno, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.HTTPS = "127.0.0.1", free_port(), True
    server = Controller(object(), hostname="127.0.0.1", port=settings.EMAIL_PORT)
    server.start()
    try:
        assert "ok    Mail" in ohno("doctor")
    finally:
        server.stop()

    assert "FIX   Mail        The server of EMAIL_URL cannot be used" in ohno("doctor")
