import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("base", "0005_bounded_work"),
    ]

    operations = [
        migrations.CreateModel(
            name="Followup",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("fact", models.CharField(max_length=40)),
                ("subject", models.UUIDField()),
                ("other", models.UUIDField(null=True)),
                ("at", models.DateTimeField(help_text="When it happened.")),
                ("due_at", models.DateTimeField(db_index=True)),
                (
                    "progress",
                    models.JSONField(
                        default=dict, help_text="By consumer: the last id that it has handled, or null if all."
                    ),
                ),
            ],
        ),
    ]
