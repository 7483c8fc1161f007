from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0008_consequences_index"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="name_language",
            field=models.CharField(
                db_default="en",
                default="en",
                help_text="The language of the made-up name. It never changes.",
                max_length=35,
            ),
        ),
    ]
