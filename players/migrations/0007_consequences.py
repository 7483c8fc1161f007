from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_seal_apple_grants"),
    ]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="about",
            field=models.UUIDField(
                help_text="Another player whom the answer shows. Their deletion empties it.", null=True
            ),
        ),
    ]
