"""List a game in a feed by its revision alone."""

from django.db import migrations, models

# An item with no revision is listed again. So is one whose game changed later, in case its revision did not rise.
LIST_AGAIN = """UPDATE notifications_feeditem SET revision = NULL WHERE kind = 'GAME' AND revision IS NOT NULL
    AND EXISTS (SELECT 1 FROM games_game g WHERE g.id = row_id AND g.updated_at > at)"""


class Migration(migrations.Migration):
    dependencies = [("notifications", "0011_groups"), ("games", "0001_initial")]

    operations = [
        migrations.RemoveField("feeditem", "version"),
        migrations.AlterField(
            "feeditem",
            "revision",
            models.IntegerField(null=True, help_text="For GAME: the reader's revision, as it was listed."),
        ),
        migrations.RunSQL(LIST_AGAIN),
    ]
