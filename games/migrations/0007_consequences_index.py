from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_consequences")]

    operations = [
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("end_noted", False), ("ended_at__isnull", False)),
                fields=["ended_at"],
                name="ends_to_note",
            ),
        ),
    ]
