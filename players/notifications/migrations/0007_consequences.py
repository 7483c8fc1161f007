from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0006_long_inboxes_index"),
        ("players", "0007_consequences"),
    ]

    operations = [
        migrations.AddField(
            model_name="feeditem",
            name="revision",
            field=models.IntegerField(help_text="For GAME: the reader's. Null if release 1.2.0 listed it.", null=True),
        ),
        migrations.AddField(
            model_name="preference",
            name="left_out",
            field=models.JSONField(
                help_text="In a row for every kind: those set back to their default since.", null=True
            ),
        ),
    ]
