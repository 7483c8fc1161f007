import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_consequences_index"),
        ("players", "0010_guardians_and_watchers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Cheer",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("cheer_id", models.UUIDField(help_text="The id that the sender and all the recipients know it by.")),
                ("emote", models.CharField(max_length=20)),
                ("created_at", models.DateTimeField(db_index=True)),
                (
                    "game",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"),
                ),
                (
                    "recipient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
            ],
        ),
    ]
