"""The demo's seasons, which are played inside one transaction that is opened by hand."""

from random import Random

import pytest
from django.utils import timezone

from games.models import Game
from ohno_service.base.models import Followup
from ohno_service.management.sample import groups, weeks
from ohno_service.seasons.models import Season, Sticker, StickerKind


@pytest.mark.django_db(transaction=True)
def test_a_league_is_dealt_and_played_although_nothing_commits_until_the_end():
    with weeks.all_at_once():
        groups.found_league(Random(1), now=timezone.now())

    assert list(Season.objects.order_by("created_at").values_list("status", "round")) == [
        ("FINISHED", 3),
        ("RUNNING", 2),
    ]
    assert Game.objects.filter(ended_at=None, bots_finish=False).count() == 2
    assert Sticker.objects.filter(kind=StickerKind.FINISHED_SEASON).count() == 4
    assert not Followup.objects.exists()
