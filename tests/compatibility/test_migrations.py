"""From 1.1.0 on, a release runs on the database of the next, and no migration stops play."""

import inspect

import pytest
from django.db import migrations, models
from django.db.migrations.loader import MigrationLoader

from ohno_service.base.online import AddIndexOnline
from tests.compatibility.migration_rules import objections

pytestmark = pytest.mark.once

# The last of each app in 1.1.0. The upgrade to that release stops the old processes first.
RUN_WHILE_STOPPED = {"base": 4, "dashboard": 3, "games": 4, "notifications": 4, "players": 6}
INDEX = models.Index(fields=["moves"], name="by_moves")


def found_in_project():
    loader = MigrationLoader(None)
    ours = {key: each for key, each in loader.disk_migrations.items() if "site-packages" not in _file_of(each)}
    later = [key for key in ours if int(key[1][:4]) > RUN_WHILE_STOPPED.get(key[0], 0)]
    return later, [why for key in later for why in objections(ours[key], loader.project_state(key, at_end=False))]


def _file_of(migration):
    return inspect.getfile(type(migration))


def test_no_migration_breaks_the_release_before_it_or_locks_a_big_table():
    assert found_in_project()[1] == []


@pytest.mark.parametrize(
    ("operation", "words"),
    [
        (migrations.AddField("game", "more", models.IntegerField(default=0)), "db_default"),
        (migrations.AddField("game", "more", models.IntegerField(null=True, db_index=True)), "whole table"),
        (migrations.AddField("game", "more", models.PositiveIntegerField(db_default=0)), "whole table"),
        (migrations.AlterField("game", "moves", models.BigIntegerField(default=0)), "may not change"),
        (migrations.RemoveField("game", "moves"), "may rely"),
        (migrations.RenameField("game", "moves", "steps"), "may rely"),
        (migrations.DeleteModel("reaction"), "may rely"),
        (migrations.AddConstraint("game", models.UniqueConstraint(fields=["moves"], name="one")), "may rely"),
        (migrations.AddIndex("game", INDEX), "use AddIndexOnline"),
        (AddIndexOnline("game", INDEX), "atomic = False"),
        (migrations.RunSQL("UPDATE games_game SET moves = 0"), "safe_because"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_each_kind_of_harm_is_refused(operation, words):
    migration = migrations.Migration("9999_planted", "games")
    migration.operations = [operation]

    (why,) = objections(migration, MigrationLoader(None).project_state())

    assert words in why
