import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0019_what_a_key_made"),
    ]

    operations = [
        migrations.AddField(
            model_name="identity",
            name="name_digest",
            field=models.CharField(help_text="Of the name that the studio last gave.", max_length=64, null=True),
        ),
        migrations.CreateModel(
            name="AddressMove",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("old_email", models.EmailField(blank=True, max_length=254)),
                ("new_email", models.EmailField(blank=True, max_length=254)),
                ("created_at", models.DateTimeField()),
                (
                    "ready_at",
                    models.DateTimeField(
                        help_text="When the wait ends. Null until the notice has been mailed.", null=True
                    ),
                ),
                ("is_ready", models.BooleanField(default=False, help_text="Whether a worker has seen the wait end.")),
                (
                    "checked_at",
                    models.DateTimeField(help_text="When a worker last looked at it. A long gap is an outage."),
                ),
                (
                    "mail_at",
                    models.DateTimeField(help_text="The next try of its mail. Null when none is owed.", null=True),
                ),
                (
                    "notice_refused",
                    models.BooleanField(default=False, help_text="Whether the old address was refused for good."),
                ),
                ("ended_at", models.DateTimeField(null=True)),
                ("end", models.CharField(blank=True, help_text="A MoveEnd.", max_length=10)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at", None)), fields=("player",), name="one_move_per_player"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at", None)), fields=("new_email",), name="one_move_per_new_email"
                    ),
                ],
            },
        ),
    ]
