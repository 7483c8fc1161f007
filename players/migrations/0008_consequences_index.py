from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0007_consequences")]

    operations = [
        migrations.AddIndex(
            model_name="receipt",
            index=models.Index(condition=models.Q(("about__isnull", False)), fields=["about"], name="receipts_about"),
        ),
    ]
