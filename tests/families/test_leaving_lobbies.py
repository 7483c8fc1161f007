"""What becomes of a lobby that a child shares with a guardian who deletes their account."""

import pytest

from tests.support.families import add_guardian, adult, token_for
from tests.support.tables import start

pytestmark = pytest.mark.usefixtures("clock")


def test_a_rematch_is_cancelled_and_not_dealt_when_its_host_deletes_their_account(api, mum, kit, bob):
    dad = add_guardian(mum, kit, adult(api, "Dad"))
    child = token_for(dad, kit)
    old = start(mum, child, bob)
    child.resign(old)
    bob.resign(old)
    new = mum.rematch(old)
    assert child.rematch(old)["status"] == "WAITING"

    mum.delete_me()

    game = child.get_game(new)
    assert (game["status"], game["cancel_reason"]) == ("CANCELLED", "HOST_LEFT")
