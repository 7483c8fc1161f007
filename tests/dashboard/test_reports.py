"""Staff see whom a report accused, whatever that player did next, and both of each player's names."""

from uuid import UUID

import pytest

from ohno_service.flows import retention
from players.names import generated
from players.social.models import Report
from tests.dashboard.desk import player_url
from tests.support.traces import tables_holding

QUEUE = "/admin/players/report/"


@pytest.fixture
def rude(clock, api, ann):
    ann.report_player(player_id=(rude := api.guest("Rude")).id, reason="BAD_NAME")
    return rude


def test_a_report_keeps_the_name_that_was_reported(rude, support):
    rude.update_me(display_name="Polite")

    assert "Rude (now Polite )" in support.read(QUEUE, state="open")


@pytest.mark.parametrize("end", ["closed", "90 days"])
def test_an_open_report_outlives_a_deletion_until_it_is_closed_or_old(clock, rude, support, end):
    rude.delete_me()
    retention.sweep(now=clock.now)
    assert "Rude (now A deleted player )" in support.read(QUEUE, state="open")

    if end == "closed":
        support.repair("close_report", Report.objects.get().id)
    else:
        clock.jump(days=90, seconds=1)
    retention.sweep(now=clock.now)

    assert tables_holding("'Rude'") == []


def test_staff_see_the_typed_and_the_made_up_name(rude, viewer):
    for page in (player_url(rude), "/admin/players/player/"):
        assert "Rude" in viewer.read(page) and generated.made_up(UUID(rude.id)) in viewer.read(page)
