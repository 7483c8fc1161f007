from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notifications", "0007_consequences")]

    operations = [
        migrations.AddIndex(
            model_name="notification",
            index=models.Index(
                condition=models.Q(("read", False)), fields=["player", "created_at"], name="inbox_unread"
            ),
        ),
    ]
