import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0011_studio"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="pupil_of",
            field=models.UUIDField(
                blank=True, help_text="The group that a child with no family belongs to.", null=True
            ),
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.TextField()),
                ("join_code", models.CharField(db_index=True, max_length=10)),
                ("created_at", models.DateTimeField(db_index=True)),
                ("closed_at", models.DateTimeField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("closed_at__isnull", False)), fields=["closed_at"], name="closed_groups"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("role", models.CharField(default="MEMBER", max_length=10)),
                (
                    "joined",
                    models.BooleanField(
                        default=False, help_text="Off until an organiser approves, and once the group closes."
                    ),
                ),
                ("created_at", models.DateTimeField(help_text="When they asked, and then when they were let in.")),
                (
                    "card",
                    models.TextField(
                        blank=True, help_text="A pupil's login code, sealed, so that it can be printed again."
                    ),
                ),
                ("card_digest", models.CharField(db_index=True, max_length=64, null=True)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="players.group"
                    ),
                ),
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
            options={
                "indexes": [
                    models.Index(condition=models.Q(("joined", False)), fields=["created_at"], name="asked_to_join")
                ],
                "constraints": [models.UniqueConstraint(fields=("player", "group"), name="one_membership_per_group")],
            },
        ),
    ]
