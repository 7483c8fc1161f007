from django.db import migrations, models

from ohno_service.base.db.operations import AddIndexOnline


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("notifications", "0007_consequences")]

    operations = [
        AddIndexOnline(
            model_name="notification",
            index=models.Index(
                condition=models.Q(("read", False)), fields=["player", "created_at"], name="inbox_unread"
            ),
        ),
    ]
