"""A device whose token has ended is told why."""

from ohno_service.flows import retention
from tests.support.clients import refused
from tests.support.families import adult, child_of, sign_in, token_for


def test_a_deleted_childs_device_hears_of_the_deletion_for_a_year(api, clock):
    mum = adult(api, "Mum")
    kit = child_of(mum)
    signed_out = token_for(mum, kit)
    signed_out.sign_out()

    mum.delete_child(child_id=kit.id)

    with refused("UNAUTHENTICATED", reason="PLAYER_DELETED"):
        kit.get_me()
    with refused("UNAUTHENTICATED", reason="SIGNED_OUT"):
        signed_out.get_me()
    clock.jump(days=366)
    retention.sweep(now=clock.now)
    with refused("UNAUTHENTICATED", reason="SIGNED_OUT"):
        kit.get_me()


def test_a_merged_guests_other_device_hears_of_the_merge(api):
    adult(api, "Ann")
    guest = api.guest("Annie")
    tablet = api.signed_in(api.pair_device(code=guest.create_my_pairing_code()["code"]))

    sign_in(guest, "ann@example.com")

    with refused("UNAUTHENTICATED", reason="PLAYER_MERGED"):
        tablet.get_me()
