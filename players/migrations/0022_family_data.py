from django.apps.registry import Apps
from django.db import migrations, models


def mark_defaults(apps: Apps, editor: object) -> None:
    """Mark the adults who still have UTC, and the studio's players who still have English."""
    adults = apps.get_model("players", "Player").objects.filter(is_child=False, deleted_at=None)
    adults.filter(time_zone="UTC").update(time_zone_is_default=True)
    of_the_studio = apps.get_model("players", "Identity").objects.filter(provider="STUDIO").values("account")
    adults.filter(language="en", account__in=of_the_studio).update(language_is_default=True)


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0021_card_used"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="family_data",
            field=models.JSONField(blank=True, help_text="Like app_data, but their children get it too.", null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="language_is_default",
            field=models.BooleanField(db_default=False, default=False, help_text="Nobody has chosen it yet."),
        ),
        migrations.AddField(
            model_name="player",
            name="time_zone_is_default",
            field=models.BooleanField(db_default=False, default=False, help_text="Nobody has chosen it yet."),
        ),
        migrations.AlterField(
            model_name="answer",
            name="kind",
            field=models.CharField(help_text="A kind of consent, OWN_MAIL, GAME_ENDS or TURNS.", max_length=20),
        ),
        migrations.RunPython(mark_defaults, migrations.RunPython.noop),
    ]
