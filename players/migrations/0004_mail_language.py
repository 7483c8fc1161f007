from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_apps_and_repeats"),
    ]

    operations = [
        migrations.AddField(
            model_name="emailcode",
            name="language",
            field=models.CharField(db_default="en", default="en", max_length=35),
        ),
    ]
