from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0010_groups")]

    operations = [
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("group_id__isnull", False)), fields=["group_id", "ended_at"], name="games_of_groups"
            ),
        ),
    ]
