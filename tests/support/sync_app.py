"""A model app that knows only the four rules of `sync`, and a check of its copy against the other routes."""

from uuid import UUID

from ohno_service.updates import discovery, windows
from tests.support.model_app import read_lists

LISTS = ("games", "invitations", "notifications", "reactions", "cheers")


class SyncApp:
    def __init__(self, person):
        self.person, self.token, self.copy, self.facts = person, None, {}, {}
        self.refresh_at = None

    def sync(self, **more):
        """Fetch until there is no more, and return the replies."""
        replies = []
        while not replies or replies[-1]["more"]:
            replies.append(reply := self.person.sync(since=self.token, **more))
            if reply["reset"]:
                self.copy = {}
            self.copy |= {each["id"]: (name, each) for name in LISTS for each in reply[name]}
            self.copy = {key: held for key, held in self.copy.items() if key not in reply["removed_ids"]}
            self.token = reply["token"]
            self.facts |= {
                name: reply[name] for name in ("me", "meta", "order", "badge", "unread") if reply[name] is not None
            }
        return replies

    def follow(self, since):
        """Sync, and assert that a waiting app would have been woken for what came, even with Redis down."""
        before, woken = dict(self.copy), discovery.changed_players([UUID(self.person.id)], since)
        due_at, replies = self.refresh_at, self.sync()
        self.refresh_at = replies[-1]["refresh_at"]
        is_due = due_at and due_at <= replies[0]["server_time"]
        assert woken or is_due or replies[0]["reset"] or self.copy == before, "No waiting app would have been woken"

    def held(self, name):
        return {key: row for key, (kind, row) in self.copy.items() if kind == name}

    def check(self, other=None):
        """Assert that the copy equals a fresh read. `other` is a `model_app.App` that has just made one."""
        me = self.person
        games, invitations, inbox = other.fresh if other else read_lists(me)
        games, home = list(games.values()), other.home if other else me.get_home()
        unfinished = [each for each in games if not each["ended_at"]]
        fresh = {
            "games": games[: len(unfinished) + windows.ENDED_GAMES.most],
            "invitations": invitations.values(),
            "notifications": list(inbox.values())[: windows.ENTRIES.most],
            "reactions": home["unseen_reactions"][: windows.REACTIONS.most],
            "cheers": home["unseen_cheers"][: windows.CHEERS.most],
        }
        for name, rows in fresh.items():
            assert self.held(name) == {each["id"]: each for each in rows}, name
        assert self.facts["order"] == [each["id"] for each in unfinished]
        assert (self.facts["badge"], self.facts["unread"]) == (home["badge"], home["unread_notifications"])
        assert self.facts["me"] == me.get_me()
