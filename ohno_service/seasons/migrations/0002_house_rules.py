"""Give each season house rules. Those that exist keep the rules of the printed sheet."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("seasons", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="season",
            name="rules",
            field=models.JSONField(db_default={}, default=dict, help_text="The house rules of its games."),
        )
    ]
