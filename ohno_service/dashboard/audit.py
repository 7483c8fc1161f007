"""Turning audit entries into sentences of plain, unescaped text.

Entries hold ids, so names are looked up when an entry is shown.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from games.models import Seat
from ohno_service.dashboard import links, words
from ohno_service.staff.models import AuditEntry
from players.accounts.models import Account, Platform, Player
from players.groups.models import Group
from players.sign_in.models import MoveEnd

_SENTENCES = {
    "extend_deadline": "gave {seat} {hours} more in {game}",
    "seat_stand_in": "seated a stand-in for {seat} in {game}",
    "cancel_game": "cancelled {game}",
    "reveal_hands": "looked at the live hands of {game}",
    "note_on_game": "wrote a note on {game}",
    "resend_notification": "resent an alert to {player}",
    "rename_player": "renamed the player who is now {player}",
    "suspend_player": "suspended {player}",
    "restore_player": "restored {player}",
    "revoke_devices": "signed {player} out of {devices}",
    "remove_guardian": "removed a guardian of {player}",
    "move_address": "began to move {player} to a new address",
    "call_off_address_move": "called off the move of {player} to a new address",
    "address_move_ended": "The move of {player} to a new address {end}",
    "export_player": "exported the data of {player}",
    "note_on_player": "wrote a note on {player}",
    "rename_group": "renamed {group}",
    "close_group": "closed {group}",
    "close_report": "closed a report about {player}",
    "extend_all_deadlines": "gave {games} {hours} more",
    "set_notice": "{notice}, with {min_app_version} as the oldest app version{own_versions}",
    "set_apps": "set the oldest apps to {platforms}, and {refuse_old_apps}",
    "add_staff": "added {staff} as {role}",
    "change_staff": "set {staff} to {role}{rights}",
    "reset_password": "gave {staff} a new password",
    "reset_second_factor": "reset the second factor of {staff}",
    "set_up_second_factor": "set up a second factor",
    "renew_recovery_codes": "made new recovery codes",
    "set_report_mail": "{on} mail about child-safety reports",
    "set_links": "set the privacy, terms and support links",
    "set_app_config": "set app_config",
    "make_server_key": "made the server key {key}",
    "retire_server_key": "retired the server key {key}",
    "revoke_server_key": "revoked the server key {key}",
    "make_review_code": "made the demo family {family}, with a reviewer's code",
    "revoke_review_code": "revoked the code of the demo family {family}",
    "add_webhook": "added a webhook at {host}",
    "remove_webhook": "removed a webhook at {host}",
    "enable_webhook": "turned on a webhook at {host}",
    "test_webhook": "sent a test event to {host}",
    "rotate_webhook_secret": "rotated the secret of a webhook at {host}",
    "resend_event": "sent an event to {host} again",
    "resend_failed_events": "sent {events} to {host} again",
    "vouch": "vouched for {player} as an adult",
    "set_address": "set the email address of {player}",
    "remove_address": "removed the email address of {player}",
    "stop_vouching": "stopped vouching for {player}",
    "delete_player": "deleted a player{grounds}",
    "export": "exported the list of {table}",
}
ACTIONS = list(_SENTENCES)
_LISTS = {
    "games_game": "games",
    "players_player": "players",
    "players_report": "reports",
    "notifications_delivery": "deliveries",
    "dashboard_auditentry": "audit entries",
}
_NOTICE = {True: "set", False: "cleared", None: "did not change"}
_RIGHTS = {
    ("may_reveal_hands", True): ", who may reveal hands",
    ("active", False): ", switched off",
    ("new_password", True): ", with a new password",
    ("reset_second_factor", True): ", with no second factor",
}


def sentences(entries: Sequence[AuditEntry]) -> list[str]:
    """Return a sentence for each audit entry, in four queries at most."""
    staff_ids = {each.by_id for each in entries} | {each.details.get("staff") for each in entries}
    staff = {str(each.id): str(each) for each in Account.objects.filter(id__in=staff_ids - {None})}
    players = Player.objects.in_bulk({each.player_id for each in entries} - {None})
    about_seats = Seat.objects.filter(game_id__in={each.game_id for each in entries if "seat" in each.details})
    seats = {(seat.game_id, seat.number): seat.player for seat in about_seats.select_related("player")}
    groups = Group.objects.filter(id__in={each.details.get("group") for each in entries} - {None})
    group_names = {str(key): name for key, name in groups.values_list("id", "name")}

    def name(player: Player | None, otherwise: str) -> str:
        return words.isolated(player.display_name) if player and not player.deleted_at else otherwise

    def sentence(entry: AuditEntry) -> str:
        told = entry.details
        parts = _parts(told) | {
            "staff": staff.get(told.get("staff"), "a colleague"),
            "player": name(players.get(entry.player_id), "a deleted player"),
            "seat": name(seats.get((entry.game_id, told.get("seat"))), "a player"),  # type: ignore[arg-type]
            "game": f"game {links.short(entry.game_id)}" if entry.game_id else "",
            "group": _group(told.get("group", ""), told.get("name") or group_names.get(told.get("group", ""))),
        }
        done = _SENTENCES[entry.action].format_map(defaultdict(str, parts))
        if "end" in told:  # No member of staff did this.
            return f"{done}."
        nobody = f"The key {words.isolated(told['by_key'])}" if "by_key" in told else "A command"
        return f"{staff.get(str(entry.by_id), nobody)} {done}."

    return [sentence(entry) for entry in entries]


def _group(group_id: str, name: str | None) -> str:
    return f"group {group_id[:8]}" + (f", “{words.isolated(name)}”" if name else "")


def _parts(told: dict[str, Any]) -> dict[str, str]:
    def count(name: str, unit: str) -> str:
        return f"{told.get(name, 0):,.10g} {unit}{'' if told.get(name) == 1 else 's'}"

    return {
        "end": MoveEnd(told["end"]).label if "end" in told else "",
        "grounds": f", because {told['grounds']}" if "grounds" in told else "",
        "hours": count("hours", "hour"),
        "games": count("games", "game"),
        "devices": count("devices", "device"),
        "events": count("events", "event"),
        **{name: words.isolated(told[name]) for name in ("key", "family", "host") if name in told},
        "role": str(told.get("role")).lower(),
        "rights": "".join(text for (name, value), text in _RIGHTS.items() if told.get(name) is value),
        "notice": f"{_NOTICE[told.get('notice')]} the maintenance notice",
        "min_app_version": told.get("min_app_version") or "none",
        "platforms": ", ".join(f"{told.get(each.value) or 'any'} on {each.value}" for each in Platform),
        "own_versions": "".join(
            f", but {told[each]} on {each}"
            for each in Platform
            if told.get(each) not in (None, told.get("min_app_version"))
        ),
        "refuse_old_apps": "refused older ones" if told.get("refuse_old_apps") else "let older ones in",
        "on": "asked for" if told.get("on") else "stopped their",
        "table": _LISTS.get(told.get("table", ""), "rows"),
    }
