"""Every kind of notification with its entry, and the paths that they lead to."""

from players.notifications.kinds import NotificationKind

KINDS = {kind: kind.about for kind in NotificationKind}
# What the web app serves, and what an installed app claims.
PATHS = sorted({about.path for about in KINDS.values()})
