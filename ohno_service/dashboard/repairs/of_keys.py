"""Making, retiring and revoking the keys of the server API."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from django import forms

from ohno_service.dashboard import words
from ohno_service.dashboard.repairs.kit import Details, Repair
from ohno_service.dashboard.repairs.of_studio import OnARow, OnTheStudio
from ohno_service.studio import events
from ohno_service.studio.models import ServerKey
from ohno_service.studio.services import keys, revoking, webhooks


class MakeKey(OnTheStudio):
    action, title = "make_server_key", "Make a server key"
    effect = "Whoever holds it can sign in as any of the studio's players, and delete them. Never put it in an app."

    name = forms.CharField(help_text="What this page and the audit log call it.")

    def state(self, subject: None) -> object:
        return None

    def run(self, now: datetime) -> Details:
        key, self.secret = keys.create(self.cleaned_data["name"], now=now)
        return {"key": key.label}


class _OnAKey(OnARow[ServerKey]):
    grave, rows = True, ServerKey.objects.all()

    def about(self) -> str:
        return f"{self.title} the key {words.isolated(self.subject.label)}"

    def affects(self) -> list[str]:
        last = f"It is the last key. Events are kept for {events.KEPT.days} more days, so make a new key by then."
        return [last] if self.state(self.subject) == [self.subject.id] else []

    def state(self, subject: ServerKey) -> object:
        return list(keys.live().values_list("id", flat=True))


class RetireKey(_OnAKey):
    action, title, moot = "retire_server_key", "Retire", "That key has stopped already."
    effect = "The key stops working at once. Its tokens and webhooks go on working. If it has leaked, revoke it."

    @classmethod
    def applies(cls, subject: ServerKey) -> bool:
        return subject.stopped_at is None

    def run(self, now: datetime) -> Details:
        keys.retire(self.subject.id, now=now)
        return {"key": self.subject.label}


class RevokeKey(_OnAKey):
    action, title, moot = "revoke_server_key", "Revoke", "That key has been revoked already."
    effect = (
        "The key stops working at once, and what is counted above ends with it. Its players keep their accounts, and "
        "sign in again through another key. For a routine change of keys, retire it instead."
    )

    @classmethod
    def applies(cls, subject: ServerKey) -> bool:
        return subject.revoked_at is None

    def affects(self) -> list[str]:
        key = self.subject
        lines = [*super().affects(), *revoking.foresee(key).lines()]
        if key.made_unknown:
            lines.append(
                "It is not known which key made the oldest sign-ins of the studio's players, so all those end."
            )
        lines += [
            f"The webhook at {webhooks.host(each)} ends. Added again with another key, it is sent what it missed."
            for each in webhooks.known_to(key)
        ]
        if shared := revoking.shared_children(key):
            lines.append(f"Children who have been given a further guardian, and keep them: {shared:,}.")
        return lines

    def run(self, now: datetime) -> Details:
        return {"key": self.subject.label, **asdict(revoking.revoke(self.subject.id, now=now))}


ON_A_KEY: list[type[Repair[ServerKey]]] = [RetireKey, RevokeKey]
ALL: list[type[Repair[Any]]] = [MakeKey, *ON_A_KEY]
