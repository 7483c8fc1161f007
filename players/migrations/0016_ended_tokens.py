from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0015_shut_out_older_releases"),
    ]

    operations = [
        migrations.CreateModel(
            name="EndedToken",
            fields=[
                ("device_id", models.UUIDField(primary_key=True, serialize=False)),
                ("token_hash", models.CharField(db_index=True, max_length=64)),
                ("reason", models.CharField(help_text="SIGNED_OUT, PLAYER_DELETED or PLAYER_MERGED.", max_length=20)),
            ],
        ),
    ]
