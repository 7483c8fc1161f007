from django.db import migrations, models

from ohno_service.base.db.operations import AddIndexOnline


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", "0006_consequences")]

    operations = [
        AddIndexOnline(
            model_name="game",
            index=models.Index(
                condition=models.Q(("end_noted", False), ("ended_at__isnull", False)),
                fields=["ended_at"],
                name="ends_to_note",
            ),
        ),
    ]
