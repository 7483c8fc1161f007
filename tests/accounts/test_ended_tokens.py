"""A device whose token has ended is told why."""

from ohno_service.base import ids
from ohno_service.flows import retention
from tests.support.clients import Person, refused
from tests.support.families import adult, child_of, sign_in, token_for
from tests.support.groups import group_of, pupils_of


def test_a_deleted_childs_device_hears_of_the_deletion_however_late(api, clock):
    mum = adult(api, "Mum")
    kit = child_of(mum)
    signed_out = token_for(mum, kit)
    signed_out.sign_out()

    mum.delete_child(child_id=kit.id)

    with refused("UNAUTHENTICATED", reason="PLAYER_DELETED"):
        kit.get_me()
    with refused("UNAUTHENTICATED", reason="SIGNED_OUT"):
        signed_out.get_me()
    clock.jump(days=3660)
    retention.sweep(now=clock.now)
    with refused("UNAUTHENTICATED", reason="PLAYER_DELETED"):
        kit.get_me()


def test_a_merged_guests_other_device_hears_of_the_merge(api):
    adult(api, "Ann")
    guest = api.guest("Annie")
    tablet = api.signed_in(api.pair_device(code=guest.create_my_pairing_code()["code"]))

    sign_in(guest, "ann@example.com")

    with refused("UNAUTHENTICATED", reason="PLAYER_MERGED"):
        tablet.get_me()


def test_a_token_that_this_database_never_held_is_not_called_revoked(api, ann):
    service_id = api.get_meta()["service_id"]
    stranger = Person("rest", token=ids.new_token())
    ann.sign_out()

    for person, reason in ((stranger, "UNKNOWN_TOKEN"), (ann, "SIGNED_OUT"), (Person("rest"), "NO_TOKEN")):
        problem = person.send("GET", "/api/v1/me").json()
        error = person.query("{ me { id } }")["errors"][0]["extensions"]
        assert (problem["status"], problem["reason"], problem["service_id"]) == (401, reason, service_id)
        assert (error["code"], error["reason"], error["serviceId"]) == ("UNAUTHENTICATED", reason, service_id)


def test_the_pupils_of_a_deleted_group_hear_of_their_deletion_at_once(mum):
    (pupil,) = pupils_of(mum, group := group_of(mum), "Ada")

    mum.delete_group(group_id=group["id"])

    with refused("UNAUTHENTICATED", reason="PLAYER_DELETED"):
        pupil.get_me()
