import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0019_what_a_key_made"),
        ("studio", "0002_retired_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="waiting_at",
            field=models.DateTimeField(
                help_text="When a new webhook first found it waiting for its number.", null=True
            ),
        ),
        migrations.AddField(
            model_name="serverkey",
            name="ended",
            field=models.JSONField(default=dict, help_text="How many things of each kind its revocation ended."),
        ),
        migrations.AddField(
            model_name="serverkey",
            name="made_unknown",
            field=models.BooleanField(default=False, help_text="Whether it may be the key behind UNKNOWN_KEY."),
        ),
        migrations.AddField(
            model_name="serverkey",
            name="revoked_at",
            field=models.DateTimeField(help_text="When everything that it made was ended.", null=True),
        ),
        migrations.AddField(
            model_name="webhook",
            name="missed_after",
            field=models.BigIntegerField(
                help_text="Set while it has ended with a key and has no replacement: the last event's number then.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="shown_to",
            field=models.JSONField(
                default=list, help_text="The ids of the other keys that have been given its secret."
            ),
        ),
        migrations.AlterField(
            model_name="serverkey",
            name="stopped_at",
            field=models.DateTimeField(help_text="When it was retired or revoked, whichever came first.", null=True),
        ),
        migrations.CreateModel(
            name="KeyUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
                (
                    "key",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uses",
                        to="studio.serverkey",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("key", "player"), name="one_use_per_key_and_player")],
            },
        ),
    ]
