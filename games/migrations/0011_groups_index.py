from django.db import migrations, models

from ohno_service.base.db.operations import AddIndexOnline


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", "0010_groups")]

    operations = [
        AddIndexOnline(
            model_name="game",
            index=models.Index(
                condition=models.Q(("group_id__isnull", False)), fields=["group_id", "ended_at"], name="games_of_groups"
            ),
        ),
    ]
