"""A model app: it reads everything once, and from then on only follows its updates."""

from uuid import UUID

from ohno_service.updates import discovery
from players.groups.models import Group
from tests.support.clock import when

FIELDS = {"cursor", "caught_up", "notice"}


def everything(read, **filters):
    found, page = {}, {"next": ""}
    while page["next"] is not None:
        page = read(cursor=page["next"] or None, limit=200, **filters)
        found |= {each["id"]: each for each in page["items"]}
    return found


def read_lists(me):
    return everything(me.list_games), everything(me.list_invitations), everything(me.list_notifications)


class App:
    def __init__(self, person):
        self.person, self.cursor = person, person.get_updates()["cursor"]
        self.home = person.get_home()
        self.games, self.invitations, self.inbox = read_lists(person)
        self.reactions = {each["id"]: each for each in self.home["unseen_reactions"]}
        self.cheers = {each["id"]: each for each in self.home["unseen_cheers"]}
        self.groups, self.changed_groups = self.read_groups(), set()

    def read_groups(self):
        """Read each group, with everything that its screen shows."""
        found = everything(self.person.list_groups) if Group.objects.exists() else {}
        for key, group in found.items():
            if group["status"] == "JOINED":
                seasons = self.person.list_group_seasons(group_id=key)["items"]
                for season in seasons:
                    if season["status"] == "RUNNING":  # Within a round, results come only on the season's stream.
                        season["standings"] = {
                            each["player"]["id"]: (each["player"], each["playing"])
                            for each in season["standings"]
                            if each["playing"]
                        }
                group["shown"] = [self.person.list_group_members(group_id=key)["items"], seasons]
        return found

    def follow(self, since):
        """Apply the new updates, and return them. A stream must have been woken for them, even with Redis down."""
        woken, got, page = discovery.changed_players([UUID(self.person.id)], since), [], {"next": self.cursor}
        while page["next"]:
            page = self.person.get_updates(after=page["next"])
            got += page["items"]
        self.cursor = page["cursor"]
        assert woken or not got, f"No stream would have been woken for {got}"
        for update in got:
            (field,) = (name for name, value in update.items() if value and name not in FIELDS)
            getattr(self, f"on_{field}")(update[field])  # A new kind of update fails here.
        return got

    def on_me(self, me):
        self.me = me

    def on_game(self, game):
        if game["revision"] > self.games.get(game["id"], {"revision": -1})["revision"]:
            self.games[game["id"]] = game

    def on_gone_game_id(self, game_id):
        self.games.pop(game_id, None)

    def on_invitation(self, invitation):
        self.invitations[invitation["id"]] = invitation

    def on_gone_invitation_id(self, invitation_id):
        self.invitations.pop(invitation_id, None)

    def on_notification(self, entry):
        assert entry["id"] not in self.inbox, "An entry was told as new twice"
        self.inbox[entry["id"]] = entry

    def on_revised_notification(self, entry):
        if entry["id"] in self.inbox:
            self.inbox[entry["id"]] = entry

    def on_gone_notification_id(self, entry_id):
        self.inbox.pop(entry_id, None)

    def on_read(self, read):
        for entry_id in set(self.inbox if read["ids"] is None else read["ids"]) & set(self.inbox):
            self.inbox[entry_id] = {**self.inbox[entry_id], "read": True}

    def on_reaction(self, reaction):
        if not reaction["seen"]:
            self.reactions[reaction["id"]] = reaction

    def on_gone_reaction_id(self, reaction_id):
        self.reactions.pop(reaction_id, None)

    def on_cheer(self, cheer):
        self.cheers[cheer["id"]] = cheer

    def on_gone_cheer_id(self, cheer_id):
        self.cheers.pop(cheer_id, None)

    def on_friends_of_id(self, player_id):
        """Friends are no part of the copy."""

    def on_child_id(self, child_id):
        """Children are no part of the copy."""

    def on_watchable(self, changed):
        """The games to watch are no part of the copy."""

    def on_group_id(self, group_id):
        self.changed_groups.add(group_id)

    def on_sticker(self, sticker):
        assert sticker in self.person.list_stickers()["items"]

    def check(self, now):
        """Assert that the app's copy equals a fresh read. Home is read with its ETag, so a stale 304 fails too."""
        games, invitations, inbox = self.fresh = read_lists(self.person)
        self.home = self.person.get_home(if_none_match=self.home["etag"]) or self.home
        assert self.games.keys() == games.keys()
        for game in [*games.values(), *self.home["games"]]:
            held = self.games[game["id"]]
            ignored = {"paused_until": None, "next_pause": None} if is_overtaken(held, now) else {}
            assert held | ignored == game | ignored
        assert self.invitations == invitations
        assert self.inbox == inbox
        held, self.groups = self.groups, self.read_groups()
        for key in (held.keys() | self.groups.keys()) - self.changed_groups:
            assert held.get(key) == self.groups.get(key), "A group has changed, and no update said so"
        self.changed_groups.clear()
        unfinished = {key for key, game in self.games.items() if not game["ended_at"]}
        assert {game["id"] for game in self.home["games"]} == unfinished
        assert {each["id"]: each for each in self.home["unseen_reactions"]} == self.reactions
        assert {each["id"]: each for each in self.home["unseen_cheers"]} == self.cheers
        assert [self.home[name] for name in ("badge", "unfinished_games", "unread_notifications")] == [
            sum(game["my_turn"] for game in self.games.values()),
            len(unfinished),
            sum(not entry["read"] for entry in self.inbox.values()),
        ]


def is_overtaken(game, now):
    """Return whether a pause that this copy expected has begun or ended since. No update is sent for that."""
    edges = [game["paused_until"], game["next_pause"] and game["next_pause"]["start"]]
    return any(edge and when(edge) <= now for edge in edges)
