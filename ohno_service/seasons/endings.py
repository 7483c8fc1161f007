"""The notifications and stickers that follow the end of a season."""

from datetime import datetime
from uuid import UUID

from ohno_service.seasons import selectors, stickers
from ohno_service.seasons.models import Season, StickerKind
from players.accounts.services import locks
from players.groups import news
from players.groups import selectors as group_selectors
from players.notifications.kinds import NotificationKind


def celebrate(season_id: UUID, *, now: datetime) -> None:
    """Tell a finished season's players and organisers, and give a sticker to those who played to its end."""
    for season in Season.objects.filter(id=season_id):
        organisers = group_selectors.organisers(season.group_id).values_list("player", flat=True)
        present = locks.players(*season.entries.values_list("player", flat=True), *organisers.all())
        played = [each for each in selectors.entries([season.id]).filter(games__gt=0) if vars(each)["member"]]
        told = {*organisers, *(each.player_id for each in played)} & present.keys()
        news.tell(NotificationKind.SEASON_OVER, season.group_id, sorted(told), now=now)
        earned = {each.player_id: [StickerKind.FINISHED_SEASON] for each in played if each.playing}
        stickers.award(earned, None, at=season.ended_at or now, now=now)
