from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0010_guardians_and_watchers"),
    ]

    operations = [
        migrations.AddField(
            model_name="notification",
            name="group_id",
            field=models.UUIDField(null=True),
        ),
    ]
