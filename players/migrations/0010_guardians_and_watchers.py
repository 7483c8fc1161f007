import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0009_name_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="consent",
            name="given_by",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                help_text="Null if release 1.2.0 or earlier wrote it.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="consent",
            name="withdrawn_by",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                help_text="Null while it stands, or if release 1.2.0 or earlier withdrew it.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="device",
            name="installation",
            field=models.CharField(help_text="A digest of the app's installation id.", max_length=64, null=True),
        ),
        migrations.AddField(
            model_name="device",
            name="made_by",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                help_text="Who signed a child in. Null stands for the first guardian.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="made_by",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                help_text="Who made a child's code. Null stands for the first guardian.",
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="friends_may_watch",
            field=models.BooleanField(
                db_default=False, default=False, help_text="For a child, it follows the consent WATCHERS."
            ),
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("kind", models.CharField(help_text="A kind of consent, OWN_MAIL or GAME_ENDS.", max_length=20)),
                ("device_id", models.UUIDField(help_text="For PUSHES.", null=True)),
                ("agreed", models.BooleanField()),
                ("at", models.DateTimeField()),
                (
                    "child",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
                (
                    "guardian",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GuardianCode",
            fields=[
                (
                    "digest",
                    models.CharField(
                        help_text="A keyed hash of the code and the address.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "address",
                    models.CharField(help_text="A keyed hash of the child's id and the address.", max_length=64),
                ),
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "child",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guardian",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField()),
                (
                    "adult",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
                    ),
                ),
                (
                    "child",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("child", "adult"), name="one_guardianship_per_pair")],
            },
        ),
    ]
