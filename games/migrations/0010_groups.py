from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_doubt_past_introductions"),
        ("players", "0012_groups"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="bots_finish",
            field=models.BooleanField(db_default=False, default=False, help_text="Its round has been ended."),
        ),
        migrations.AddField(
            model_name="game",
            name="group_id",
            field=models.UUIDField(help_text="The season's group, whose members may watch.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="season_id",
            field=models.UUIDField(null=True),
        ),
    ]
