"""What an action really did, read from the rows before and after it, for comparing with its confirmation."""

import re

from django.apps import apps

from players.accounts.models import Player

# A visit changes these, whatever it does.
_NOISE = {"last_seen_at", "app_version", "platform", "language", "time_zone", "seen_version", "seen_at"}


def read():
    """Return the rows of players, games and seasons, by model and key."""
    return {
        model.__name__: {
            row["pk"]: {name: value for name, value in row.items() if name not in _NOISE}
            for row in model.objects.values("pk", *(field.attname for field in model._meta.concrete_fields))
        }
        for label in ("players", "games", "seasons", "notifications")
        for model in apps.get_app_config(label).get_models()
        if model.__name__ not in ("Feed", "FeedItem", "Receipt", "Delivery")
    }


def losses(before, after, household=None):
    """Return each loss as a pattern and the names that one line of the confirmation must have with it.

    Given the ids of a household, a lobby's new code is no loss of theirs once they have all left it.
    """

    def name(key):
        return before["Player"][key]["display_name"]

    def gone(model):
        return [row for key, row in before[model].items() if key not in after[model]]

    def became(model, column, *values):
        now = after[model]
        changed = [row for key, row in before[model].items() if key in now and now[key][column] != row[column]]
        return [row for row in changed if not values or now[row["pk"]][column] in values]

    def told(kind):
        new = [row for key, row in after["Notification"].items() if key not in before["Notification"]]
        return [(row["player_id"], row["child_id"]) for row in new if row["kind"] == kind]

    def at(game):
        return [row["player_id"] for row in before["Seat"].values() if row["game_id"] == game and row["player_id"]]

    deleted = {row["pk"] for row in became("Player", "deleted_at")}
    closed = {row["pk"] for row in gone("Group")}
    found = [("Deleted for good", [each]) for each in deleted]
    found += [(f"“{row['name']}” is deleted", []) for row in gone("Group")]
    found += [("Bots finish", at(row["pk"])) for row in became("Game", "bots_finish")]
    found += [("game of .* called off", at(row["pk"])) for row in became("Game", "cancel_reason", "CALLED_OFF")]
    found += [("is cancelled|also ends", at(row["pk"])) for row in became("Game", "cancel_reason", "HOST_LEFT")]
    found += [("[Rr]esign", [row["player_id"]]) for row in became("Seat", "status", "RESIGNED")]
    found += [("without|give up your seat|^Remove", [row["player_id"]]) for row in gone("Seat")]
    for row in [*became("Season", "status", "CANCELLED"), *gone("Season")]:
        found.append((f"season of “{before['Group'][row['group_id']]['name']}” is called off", []))
    for row in became("Game", "invite_code"):
        staying = {str(seat["player_id"]) for seat in after["Seat"].values() if seat["game_id"] == row["pk"]}
        if after["Game"][row["pk"]]["status"] == "WAITING" and staying & (household or staying):
            found.append(("new invite code", []))
    found += [("becomes the organiser", [row["player_id"]]) for row in became("Membership", "role", "ORGANISER")]
    found += [
        ("also gone for", [row["child_id"], row["adult_id"]])
        for row in gone("Guardian")
        if row["child_id"] in deleted and (row["adult_id"], None) in told("NO_LONGER_GUARDIAN")
    ]
    of_survivors = [
        *(("signed out|[Ss]igns? .*out", [row["player_id"]]) for row in gone("Device")),
        *(("stays, in the care", [row["child_id"]]) for row in gone("Guardian")),
        *(("cannot play|no longer", [row["child_id"]]) for row in became("Consent", "withdrawn_at")),
        *(
            ("leaves the group" if row["joined"] else "Say no", [row["player_id"]])
            for row in gone("Membership")
            if row["group_id"] not in closed
        ),
        *(
            ("no longer friends", [row["requester_id"], row["addressee_id"]])
            for row in gone("Friendship")
            if row["accepted"]
        ),
        *(("told to pair", pair) for pair in told("CHILD_SIGNED_OUT")),
    ]
    found += [(pattern, who) for pattern, who in of_survivors if deleted.isdisjoint(who)]
    return [(pattern, [name(each) for each in who]) for pattern, who in found]


def untold(lost, lines, reader=""):
    """Return the losses of which no line tells. The reader may go unnamed."""
    return [
        (pattern, names)
        for pattern, names in lost
        if not any(re.search(pattern, line) and all(each in line for each in set(names) - {reader}) for line in lines)
    ]


def untrue(lost, claims):
    """Return the claims that match no loss, and those that call someone deleted who is not."""
    alive = set(Player.objects.filter(deleted_at=None).values_list("display_name", flat=True))
    return [
        line
        for line in claims
        if not any(re.search(pattern, line) and all(each in line for each in names) for pattern, names in lost)
        or (line.startswith("Deleted for good") and alive & set(re.findall(r"\w+", line)))
    ]
