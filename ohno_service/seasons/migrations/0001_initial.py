import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0012_groups"),
    ]

    operations = [
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("status", models.CharField(default="RUNNING", max_length=10)),
                ("round", models.PositiveSmallIntegerField(default=1)),
                ("rounds", models.PositiveSmallIntegerField()),
                ("table_size", models.PositiveSmallIntegerField()),
                ("pairing", models.CharField(max_length=20)),
                ("turn_seconds", models.PositiveIntegerField(null=True)),
                ("round_seconds", models.PositiveIntegerField(null=True)),
                ("round_ends_at", models.DateTimeField(null=True)),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When it next needs a look. Null once all its games are over.", null=True
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.group"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="It stands for the entry at tables, since a merge changes the player."
                    ),
                ),
                (
                    "playing",
                    models.BooleanField(
                        default=True, help_text="Whether they are dealt in, while they are in the group."
                    ),
                ),
                ("stars", models.PositiveSmallIntegerField(default=0)),
                ("score", models.SmallIntegerField(default=0)),
                ("games", models.PositiveSmallIntegerField(default=0)),
                ("wins", models.PositiveSmallIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="seasons.season"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("round", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("entries", models.JSONField(help_text="The numbers of its entries, by seat.")),
                (
                    "game_id",
                    models.UUIDField(
                        help_text="Null until it is dealt, and for good if nobody was left to sit.", null=True
                    ),
                ),
                ("done", models.BooleanField(default=False)),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sittings",
                        to="seasons.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sticker",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=20)),
                ("game_id", models.UUIDField(null=True)),
                ("earned_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="season",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="seasons_due"),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "RUNNING")), fields=("group",), name="one_running_season"
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "RUNNING"), _negated=True), ("due_at__isnull", False), _connector="OR"
                ),
                name="running_seasons_are_due_some_day",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("player", "season"), name="one_entry_per_season"),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(fields=("season", "round", "number"), name="one_sitting_per_number"),
        ),
        migrations.AddConstraint(
            model_name="sticker",
            constraint=models.UniqueConstraint(fields=("player", "kind"), name="earned_once"),
        ),
    ]
