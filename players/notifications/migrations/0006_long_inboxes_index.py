from django.db import migrations, models

from ohno_service.base.db.operations import AddIndexOnline


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("notifications", "0005_long_inboxes")]

    operations = [
        AddIndexOnline(
            model_name="feed",
            index=models.Index(
                condition=models.Q(read_until__isnull=False), fields=["read_until"], name="still_marking_read"
            ),
        ),
    ]
