from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0015_who_typed_and_who_blocked"),
    ]

    operations = [
        migrations.AddField(
            model_name="feed",
            name="first",
            field=models.BigIntegerField(default=0, help_text="The lowest number that a cursor may hold."),
        ),
    ]
