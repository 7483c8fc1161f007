"""Give the database its random id, and the columns by which a restore is noticed."""

import uuid

from django.db import migrations, models
from django.utils import timezone


def make_the_row(apps, schema_editor):
    """Only a process that serves used to make the row, so a database without one is new."""
    rows = apps.get_model("base", "ServiceState").objects.using(schema_editor.connection.alias)
    rows.get_or_create(id=1, defaults={"created_at": timezone.now()})


class Migration(migrations.Migration):
    dependencies = [("base", "0008_shut_out_older_releases")]

    operations = [
        migrations.AddField(
            "servicestate",
            "service_id",
            models.UUIDField(default=uuid.uuid4, editable=False, help_text="A backup keeps it."),
        ),
        migrations.AddField(
            "servicestate",
            "created_at",
            models.DateTimeField(help_text="When the database was made, if that is known.", null=True),
        ),
        migrations.AddField(
            "servicestate",
            "location",
            models.CharField(blank=True, help_text="Which copy of the database was last served.", max_length=80),
        ),
        migrations.AddField(
            "servicestate",
            "restored_at",
            models.DateTimeField(help_text="When a start found that this is another copy.", null=True),
        ),
        migrations.AddField(
            "servicestate",
            "restored_from",
            models.DateTimeField(help_text="The last sweep of the clocks in that copy.", null=True),
        ),
        migrations.RunPython(make_the_row),
    ]
