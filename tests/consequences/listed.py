"""Every destructive action of the web app and the public pages, and every write that is not one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Listed:
    """A confirmation of the web app: the write behind it, the file that sends it, and how Mum gets to it."""

    write: str
    file: str
    place: str
    taps: tuple[str, ...]


def _at(file: str, place: str, **actions: tuple[str, ...]) -> dict[str, Listed]:
    return {name: Listed(write, file, place, tuple(taps)) for name, (write, *taps) in actions.items()}


WEB = {
    **_at("parts/account.js", "settings", delete_my_account=("deleteMe", "Delete my account")),
    **_at("parts/sign-out.js", "settings", sign_out=("signOut", "Sign out")),
    **_at("screens/devices.js", "devices", sign_a_device_out=("revokeDevice", "Sign it out")),
    **_at(
        "screens/child.js",
        "family/{kit}",
        delete_a_child=("deleteChild", "Delete this child"),
        withdraw_the_consent_to_play=("setChildConsent", "May play"),
        sign_a_child_out_here=("revokeDevice", "Sign Kit out here"),
    ),
    **_at(
        "parts/child-contacts.js",
        "family/{kit}",
        remove_a_childs_friend=("removeFriend", "Remove Bob"),
        decline_for_a_child=("removeFriend", "Decline "),
        block_for_a_child=("blockPlayer", "Block Bob"),
        end_a_childs_game=("resignForChild", "End the game with Zed"),
    ),
    **_at(
        "parts/guardians.js",
        "family/{kit}",
        remove_a_guardian=("removeGuardian", "Remove Dad"),
        stop_being_a_guardian=("removeGuardian", "Stop being a guardian"),
    ),
    **_at(
        "screens/friends.js",
        "friends",
        remove_a_friend=("removeFriend", "Remove Bob"),
        decline_a_friend=("removeFriend", "Say no to "),
    ),
    **_at("game/player-sheet.js", "games/{game}", block=("blockPlayer", "Game menu", "Befriend or", "Block Bob")),
    **_at("game/menu.js", "games/{game}", resign=("resign", "Game menu", "Resign")),
    **_at(
        "game/lobby.js",
        "games/{hosted}",
        cancel_a_lobby=("leaveGame", "Cancel this game"),
        remove_from_a_lobby=("removePlayer", "Remove Bob"),
    ),
    **_at("game/lobby.js", "games/{joined}", leave_a_lobby=("leaveGame", "Leave this game")),
    **_at(
        "groups/members.js",
        "groups/{cousins}/members",
        leave_a_group=("removeMember", "Leave the group"),
        take_a_child_out=("removeMember", "Take Kit out"),
        remove_a_member=("removeMember", "Manage Gran", "Remove Gran"),
        make_a_new_link=("updateGroup", "Make a new link"),
    ),
    **_at(
        "groups/members.js",
        "groups/{school}/members",
        remove_a_pupil=("removeMember", "Manage Ada", "Remove Ada"),
        replace_a_card=("newLoginCode", "Manage Ada", "Replace their card"),
        delete_a_group=("deleteGroup", "Delete the group"),
    ),
    **_at("groups/group.js", "groups/{cousins}", turn_down_a_request=("removeMember", "Say no to Eve")),
    **_at(
        "groups/season.js",
        "groups/{school}",
        end_a_round=("endRound", "End the round"),
        cancel_a_season=("cancelSeason", "Cancel the season"),
    ),
    **_at("groups/season.js", "groups/{club}", leave_a_season=("removeSeasonPlayer", "Leave this season")),
}

# Destructive writes that are sent from elsewhere, and what stands in for the usual question.
ELSEWHERE = {
    ("confirmEmailLogin", "screens/sign-in.js"): "screens/merging.js asks before a guest is merged.",
    ("pairDevice", "screens/sign-in.js"): "screens/merging.js asks before a guest is merged.",
    ("pairDevice", "groups/by-card.js"): "A card merges nobody.",
    ("removeSeasonPlayer", "groups/attendance.js"): "It counts from the next round, and one tap deals them in again.",
    ("signOut", "parts/pupils.js"): "A pupil's card signs them in again.",
}
# The web app does not send these. One that it comes to send belongs in `WEB`.
NOT_IN_THE_WEB_APP = {"renewInviteCode", "renewFriendCode", "signInWithProvider", "confirmEmailChange"}

# These lose nothing, or nothing that the same screen cannot bring back.
HARMLESS = set(
    """
    acceptGuardianship acceptInvitation addBot addChild addFriend addPupils addSeasonPlayer approveFriend approveMember
    cheer createGame createGroup createGuardianCode createGuest createMyPairingCode createPairingCode createSignInNonce
    declineInvitation describeDevice endVacation expireTurn findGame giveTime invitePlayer joinGame joinGroup makeMove
    markNotificationsRead markSeen nudge react registerPushAddress rematch removePushAddress renamePupil reportPlayer
    returnToGame setAlertPreferences setChildAlerts setListed setMemberRole setMuted setPlan signInChild
    startEmailChange startEmailLogin startGame startSeason startVacation unblockPlayer updateChild updateMe
    stopAddressMoves withdrawInvitation
    """.split()  # noqa: SIM905
)

# The public pages that take a POST, by the names of their routes. test_previews.py opens the first two.
PAGES = {"delete-account", "unsubscribe", "stop-address-move"}
