"""A member of staff at the dashboard, through Django's test client."""

import html
import re
from uuid import uuid4

from django.test import Client, TestCase

from ohno_service.dashboard import team

PASSWORD = "a long enough password"


def text_of(response):
    """What a reader sees."""
    shown = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", response.content.decode())
    return " ".join(html.unescape(re.sub(r"""<(?:"[^"]*"|[^">])*>""", " ", shown)).split())


def game_url(game):
    return f"/admin/games/game/{game['id']}/"


def player_url(person):
    return f"/admin/players/player/{person.id}/"


class Desk(Client):
    @classmethod
    def of(cls, username, role, **rights):
        desk = cls()
        desk.account = team.add(username, PASSWORD, role, **rights)
        desk.force_login(desk.account)
        return desk

    def read(self, url, **query):
        response = self.get(url, query)
        assert response.status_code == 200
        return text_of(response)

    def repair(self, action, subject_id=None, /, **fields):
        url = f"/admin/repair/{action}/" + (f"{subject_id}/" if subject_id else "")
        with TestCase.captureOnCommitCallbacks(execute=True):
            return self.post(url, {"entry_id": uuid4(), "reason": "They asked", **fields})
