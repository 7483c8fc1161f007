"""What each root field costs for a player with a long history, in the units of `base.budget`.

A read pays as it runs, and so do the games, actions and advice below it. Writes are summed before the first of them
runs, so that a request is never cut off between two.
"""

RESOLVED_FIELD = 6
INTROSPECTED_FIELD = 3
COPIED_FIELD = 0.2
ROW = 30

_PRICES = {
    500: """
        account alertPreferences blocks childConsents children devices friendCode game me meta nameSuggestions node
        guardians pushAddress rating reactions sandboxEmailCode sandboxOutbox watchedActions watchedGame webPushKey
        stickers""",
    3000: """
        acceptInvitation addBot addChild addFriend approveFriend confirmEmailChange createGame createGuest
        createMyPairingCode createPairingCode createSignInNonce declineInvitation describeDevice expireTurn findGame
        giveTime invitePlayer joinGame leaveGame makeMove nudge react registerPushAddress rematch removePlayer
        removePushAddress renewFriendCode renewInviteCode reportPlayer resign returnToGame revokeDevice
        setAlertPreferences setListed setMuted setPlan signInChild signOut startEmailChange startEmailLogin startGame
        unblockPlayer withdrawInvitation markSeen cheer createGuardianCode setChildAlerts createGroup
        group groupPreview groupMembers groups season seasonTables groupSeasons""",
    8000: "childExport childGames friends games invitations leaderboard",
    12_000: """
        childOverview headToHead standings stats watchable loginCards updateGroup joinGroup setMemberRole newLoginCode
        addSeasonPlayer removeSeasonPlayer deleteGroup""",
    20_000: "home markNotificationsRead notifications updates",
    # These visit every lobby or running game of a player.
    45_000: """
        blockPlayer confirmEmailLogin deleteChild deleteMe endVacation pairDevice removeFriend setChildConsent
        signInWithProvider startVacation updateChild updateMe acceptGuardianship removeGuardian
        approveMember removeMember renamePupil addPupils readRegister startSeason endRound cancelSeason""",
}
OF_ROOT_FIELD = {name: price for price, names in _PRICES.items() for name in names.split()}
