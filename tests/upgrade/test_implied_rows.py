"""What an earlier release only implied is written down by a migration, and means what it meant."""

from contextlib import contextmanager
from uuid import UUID, uuid4

import pytest

from tests.support.clients import Person, refused
from tests.support.services import Server, ohno_at
from tests.upgrade import databases, releases, story

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("kind", databases.KINDS)]

KINDS_OF_1_2 = """GAME_STARTED YOUR_TURN TURN_REMINDER TURN_MISSED GAME_OVER SEAT_AWAY GAME_EXPIRING OPPONENT_LEFT
    INVITED NUDGED FRIEND_REQUEST FRIEND_ACCEPTED INVITATION_DECLINED REMOVED_FROM_LOBBY APPROVAL_NEEDED"""


@contextmanager
def upgraded(version, kind, folder, change):
    """Run the statements that `change` gives on a release's database, upgrade it, and yield the story's people."""
    with databases.copy_of(releases.FOLDER / version, kind, folder) as (settings, told):
        for statement in change({name: UUID(each["id"]).hex for name, each in told["people"].items()}):
            databases.execute(settings, statement)
        with Server("--no-background", ohno=ohno_at(story.READ_AT), **settings) as server:
            yield story.cast(told, server)


def choice(player, kind, channel, **more):
    columns = {"id": uuid4().hex, "player_id": player, "kind": kind, "channel": channel, **more}
    return f"""INSERT INTO notifications_preference (enabled, {", ".join(columns)})
        VALUES (FALSE, '{"', '".join(columns.values())}')"""


def turned_on(person, channel):
    listed = person.list_alert_preferences()["items"]
    return {each["kind"] for each in listed if each["channel"] == channel and each["enabled"]}


def test_a_parents_no_and_tokens_are_hers_and_her_unsubscribe_covers_the_newer_kinds(kind, tmp_path):
    def change(ids):
        yield f"""INSERT INTO players_consent (id, child_id, kind, given_at, withdrawn_at)
            VALUES ('{uuid4().hex}', '{ids["kit"]}', 'STRANGERS', '2020-01-01 00:00:00', '2020-01-02 00:00:00')"""
        yield from (choice(ids["zed"], each, "EXPO") for each in KINDS_OF_1_2.split())

    with upgraded("1.2.0", kind, tmp_path, change) as people:
        mum, kit, address = people["mum"], people["kit"], {"email": "dad@example.com"}
        dad = Person("rest", mum.transport).guest("Dad")
        dad.start_email_login(**address)
        dad.confirm_email_login(**address, **dad.get_sandbox_email_code(**address))
        dad.accept_guardianship(code=mum.create_guardian_code(child_id=kit.id, **address)["code"])

        assert not dad.set_child_consent(child_id=kit.id, kind="STRANGERS", agreed=True)["may_meet_strangers"]
        mum.remove_guardian(child_id=kit.id, player_id=mum.id)
        (child,) = dad.list_children()["items"]
        assert (child["may_play"], child["guardians"][0]["first"]) == (True, True)
        with refused("UNAUTHENTICATED"):
            kit.get_me()
        assert (turned_on(people["zed"], "EXPO"), "GUARDIANS_CHANGED" in turned_on(people["zed"], "FCM")) == (
            set(),
            True,
        )


def test_a_deleted_guardians_rows_go_and_a_choice_that_was_reset_keeps_its_default(kind, tmp_path):
    def change(ids):
        # This is how a process of 1.2.0 deleted a player from a database of 1.3.0.
        yield f"UPDATE players_player SET deleted_at = created_at, account_id = NULL WHERE id = '{ids['aunt']}'"
        yield f"DELETE FROM notifications_preference WHERE player_id = '{ids['zed']}'"
        yield choice(ids["zed"], "*", "EXPO", left_out='["NUDGED"]')

    with upgraded("1.3.0", kind, tmp_path, change) as people:
        dad, lily = people["dad"], people["lily"]
        child = next(each for each in dad.list_children()["items"] if each["player"]["id"] == lily.id)

        assert ([each["player"]["id"] for each in child["guardians"]], child["vetoes"]) == ([dad.id], [])
        assert turned_on(people["zed"], "EXPO") == {"NUDGED"}


def test_old_blocks_get_a_maker_and_a_name(kind, tmp_path):
    def change(ids):
        yield "DELETE FROM players_block"
        for one, other in (("kit", "gran"), ("lily", "gran"), ("mum", "kit"), ("gran", "zed")):
            yield f"""INSERT INTO players_block (id, blocker_id, blocked_id, created_at)
                VALUES ('{uuid4().hex}', '{ids[one]}', '{ids[other]}', '2020-01-01 00:00:00')"""

    with upgraded("1.3.0", kind, tmp_path, change) as people:
        mum, kit, gran, dad, lily = (people[each] for each in ("mum", "kit", "gran", "dad", "lily"))
        made_up = gran.get_me()["made_up_name"]

        page = mum.get_child_overview(child_id=kit.id)
        assert [each["display_name"] for each in page["blocks"]] == [gran.get_me()["display_name"]]
        assert page["guardians_blocks"] == [{"player_id": gran.id, "guardian_id": mum.id}]
        assert [each["display_name"] for each in kit.list_blocks()["items"]] == [made_up]
        assert dad.get_child_overview(child_id=lily.id)["guardians_blocks"] == []
        assert mum.list_blocks()["items"] == []
        assert mum.get_child_export(child_id=kit.id)["player"]["named_by_id"] == mum.id
