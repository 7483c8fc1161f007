"""A key is revoked at the very instant at which its holder makes another way in."""

from functools import partial

import pytest
from django.utils import timezone

from ohno_service.studio.services import keys, revoking
from players.accounts.models import Device
from players.families.models import Pairing
from tests.support.families import child_of, token_for
from tests.support.races import at_once, committed_api  # noqa: F401
from tests.support.studio import Studio

pytestmark = pytest.mark.both_databases


def test_no_sign_in_that_is_under_way_outlives_its_key(api):
    for number in range(8):
        studio = Studio.with_new_key()
        mum = studio.user(api, f"mum{number}", is_parent=True)
        kit, code = child_of(mum), mum.create_my_pairing_code()["code"]
        studio.put(f"new{number}")

        answers = at_once(
            partial(studio.call, "POST", f"/players/new{number}/tokens"),
            partial(api.pair_device, code=code),
            partial(token_for, mum, kit),
            partial(mum.create_pairing_code, child_id=kit.id),
            partial(revoking.revoke, keys.live().get().id, now=timezone.now()),
        )

        assert "UNAVAILABLE" not in answers
        assert (Device.objects.count(), Pairing.objects.count()) == (0, 0)
