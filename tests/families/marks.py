"""Marking every text that is typed in the contact machine, and looking for the marks in all that reaches anybody."""

import json
import re
from collections import Counter
from dataclasses import dataclass

from django.core import mail

from tests.notifications.people import send_all
from tests.support import reading
from tests.support.in_process import InProcess
from tests.support.studio import Studio, deliver

MARK = re.compile(r"typed-\d+-")


@dataclass
class Text:
    """Something typed. `about` is the player whose name or device it names, and None for the group's name."""

    kind: str
    author: str | None
    about: str | None


@dataclass(frozen=True)
class Sighting:
    """Some output that reached a reader. A reader of None is the studio's server."""

    reader: object
    channel: str
    output: str


class Recorder(InProcess):
    """Keeps every reply with the token that asked for it."""

    def __init__(self):
        super().__init__()
        self.replies = []

    def request(self, method, path, **more):
        reply = super().request(method, path, **more)
        token = more.get("headers", {}).get("Authorization", "").removeprefix("Bearer ")
        self.replies.append((token, f"{method} {path}", reply.content.decode()))
        return reply


class Lookout:
    """Gathers what each person is sent or can read, on every channel. `counts` has the outputs seen on each."""

    def __init__(self, transport, expo, receiver):
        self.transport, self.expo, self.receiver = transport, expo, receiver
        self.cursors, self.phones, self.counts = {}, {}, Counter()
        Studio.with_new_key().hook(receiver)
        mail.outbox.clear()

    def replies(self, people):
        """Return the replies to the requests that these people have made since the last call."""
        by_token = {each.token: each for each in people}
        found = [Sighting(by_token[token], *rest) for token, *rest in self.transport.replies if token in by_token]
        self.transport.replies.clear()
        self.counts["reply"] += len(found)
        return found

    def sent(self, people, emails):
        """Run the background work, and return the mails, pushes and webhook posts since the last call."""
        send_all(), deliver()
        by_address = {emails[each.id]: each for each in people if each.id in emails}
        found = [Sighting(by_address.get(each.to[0]), "mail", str(vars(each))) for each in mail.outbox]
        found += [Sighting(self.phones[each["to"]], "push", json.dumps(each)) for each in self.expo.pushes]
        found += [Sighting(None, "webhook", body.decode()) for body, _ in self.receiver.got]
        for outputs in (mail.outbox, self.expo.pushes, self.receiver.got):
            outputs.clear()
        self.counts.update(each.channel for each in found)
        return found

    def read(self, person, **ids):
        """Return a person's new updates, and the answer to every read that could hold a name, exports included."""
        if person.token not in self.cursors:
            self._start(person)
        found, page = [], {"next": self.cursors[person.token]}
        while page["next"]:
            page = person.get_updates(after=page["next"], limit=200)
            found += [Sighting(person, "update", json.dumps(each)) for each in page["items"]]
        self.cursors[person.token] = page["cursor"]
        found += [Sighting(person, *each) for each in reading.everything(person, ["get_updates"], **ids).items()]
        self.transport.replies.clear()
        self.counts.update(each.channel for each in found)
        return found

    def _start(self, person):
        self.cursors[person.token] = person.get_updates()["cursor"]
        address = f"ExponentPushToken[{len(self.phones)}]"
        self.phones[address] = person
        person.register_push_address(channel="EXPO", token=address)
        person.set_alert_preferences(changes=[{"enabled": True}])
