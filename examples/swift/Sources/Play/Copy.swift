import OhNoClient

/// What the service has told this device. It is stored whole, so that its token always matches its objects.
struct Copy: Codable {
    /// The version of the app that stored it. A later version may know fields and values that this one skipped.
    var appVersion = Service.appVersion
    var since: String?
    var games: [String: OhNoGame] = [:]
    var invitations: [String: OhNoInvitation] = [:]
    var notifications: [String: OhNoNotification] = [:]
    var reactions: [String: OhNoReaction] = [:]
    var cheers: [String: OhNoCheer] = [:]
    var me: OhNoMe?
    var meta: OhNoMeta?
    var order: [String] = []
    var badge = 0
    var unread = 0

    mutating func apply(_ reply: OhNoSync) {
        if reply.reset { self = Copy() }
        games.replace(reply.games, dropping: reply.removedIds)
        invitations.replace(reply.invitations, dropping: reply.removedIds)
        notifications.replace(reply.notifications, dropping: reply.removedIds)
        reactions.replace(reply.reactions, dropping: reply.removedIds)
        cheers.replace(reply.cheers, dropping: reply.removedIds)
        me = reply.me ?? me
        meta = reply.meta ?? meta
        order = reply.order ?? order
        (badge, unread, since) = (reply.badge, reply.unread, reply.token)
    }
}

extension Dictionary where Value: Identifiable, Key == Value.ID {
    fileprivate mutating func replace(_ objects: [Value], dropping removedIds: [Key]) {
        for object in objects { self[object.id] = object }
        for id in removedIds { self[id] = nil }
    }
}
