from django.db import migrations, models

from ohno_service.base.db.operations import AddIndexOnline


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("players", "0007_consequences")]

    operations = [
        AddIndexOnline(
            model_name="receipt",
            index=models.Index(condition=models.Q(("about__isnull", False)), fields=["about"], name="receipts_about"),
        ),
    ]
