"""Store the picture that is chosen for a bot. The bots of existing games have none, and go on showing a spare one."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0014_relatives_who_have_met")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="picture",
            field=models.CharField(db_default="", default="", help_text="The avatar chosen for a bot.", max_length=20),
        )
    ]
