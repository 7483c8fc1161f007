"""Logs hold ids, and no tokens, cards or names."""

import json
import logging

import pytest
from django.db import IntegrityError
from django.test import Client

from games.models import codec
from ohno_service.base import logs
from players.accounts.models import Account
from players.notifications.delivery import unsubscribe

pytestmark = pytest.mark.once


@pytest.mark.parametrize("formatter", [logs.Json(), logs.Text()], ids=["json", "text"])
def test_an_error_is_logged_with_its_type_and_stack_but_not_the_values_that_it_quotes(caplog, formatter):
    try:
        try:
            codec.CARDS.load(["FOX", "Zedekiah"])
        except ValueError as error:
            raise RuntimeError(f"of {error}") from error
    except RuntimeError:
        logging.getLogger("games.services").exception("Could not advance game %s", 17)
    logging.getLogger("celery").error("Task %(name)s got %(args)r", {"name": "job", "args": "Zedekiah"})
    written = "\n".join(map(formatter.format, caplog.records))

    assert [word for word in ("FOX", "Zedekiah") if word in written] == []
    assert all(word in written for word in ("game 17", "ValidationError", "RuntimeError", "codec.py", "Task ... got"))


@pytest.mark.django_db
def test_a_page_that_fails_is_logged_by_its_route_because_its_path_can_hold_a_token(caplog, monkeypatch):
    monkeypatch.setattr(unsubscribe, "languages", None)
    Client(raise_request_exception=False).get("/unsubscribe/secret-token")
    line = logs.Json().format(caplog.records[-1])

    assert (json.loads(line)["route"], "secret-token" in line) == ("/unsubscribe/<str:token>", False)


@pytest.mark.django_db
def test_a_database_error_is_logged_with_its_constraint_but_not_its_row(caplog):
    try:
        Account.objects.create(username="Zedekiah", email="zedekiah@example.com")
    except IntegrityError:
        logging.getLogger("players").exception("Could not save")
    line = logs.Json().format(caplog.records[-1])

    assert (json.loads(line)["error_details"]["constraint"], "edekiah" in line) == ("account_is_staff_or_player", False)
