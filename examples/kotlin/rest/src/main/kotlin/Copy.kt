package ohno.rest

import ohno.rest.generated.models.*

/** What the service has told this device. It is stored whole, so that its token always matches its objects. */
data class Copy(
    /** The version of the app that stored it. A later version may know fields and values that this one skipped. */
    val appVersion: String = APP_VERSION,
    val since: String? = null,
    val games: Map<String, Game> = emptyMap(),
    val invitations: Map<String, Invitation> = emptyMap(),
    val notifications: Map<String, Notification> = emptyMap(),
    val reactions: Map<String, Reaction> = emptyMap(),
    val cheers: Map<String, Cheer> = emptyMap(),
    val me: Me? = null,
    val meta: Meta? = null,
    val order: List<String> = emptyList(),
    val badge: Int = 0,
    val unread: Int = 0,
) {
    fun after(reply: Sync): Copy {
        val old = if (reply.reset) Copy() else this
        val removed = reply.removedIds.toSet()
        return Copy(
            since = reply.token,
            games = old.games + reply.games.associateBy { it.id } - removed,
            invitations = old.invitations + reply.invitations.associateBy { it.id } - removed,
            notifications = old.notifications + reply.notifications.associateBy { it.id } - removed,
            reactions = old.reactions + reply.reactions.associateBy { it.id } - removed,
            cheers = old.cheers + reply.cheers.associateBy { it.id } - removed,
            me = reply.me ?: old.me,
            meta = reply.meta ?: old.meta,
            order = reply.order ?: old.order,
            badge = reply.badge,
            unread = reply.unread,
        )
    }
}
