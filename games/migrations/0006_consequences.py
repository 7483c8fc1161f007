from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_bounded_work"),
        ("players", "0007_consequences"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="end_noted",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Whether its end has been passed on to the consumers of that fact.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="public_changes",
            field=models.IntegerField(db_default=0, default=0, help_text="Those that all can see and are no action."),
        ),
        migrations.AddField(
            model_name="hand",
            name="private_changes",
            field=models.IntegerField(db_default=0, default=0, help_text="Those that only this seat can see."),
        ),
    ]
