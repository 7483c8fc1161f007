from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notifications", "0005_long_inboxes")]

    operations = [
        migrations.AddIndex(
            model_name="feed",
            index=models.Index(
                condition=models.Q(read_until__isnull=False), fields=["read_until"], name="still_marking_read"
            ),
        ),
    ]
