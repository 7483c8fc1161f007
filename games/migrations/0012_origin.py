"""Store a game's origin in one column."""

from django.db import migrations, models

ORIGINS = """UPDATE games_game SET origin = CASE
        WHEN season_id IS NOT NULL THEN 'SEASON'
        WHEN is_rematch AND among_strangers THEN 'REMATCH_OF_A_MATCH'
        WHEN is_rematch THEN 'REMATCH'
        ELSE 'MATCH' END
    WHERE season_id IS NOT NULL OR is_rematch OR among_strangers"""
# A process of 1.2.0 took such a game back from the bots. Its season now hands it to them again.
PLAY_OUT_AGAIN = "UPDATE games_game SET bots_finish = FALSE WHERE bots_finish AND ended_at IS NULL AND due_for <> 'BOT'"


class Migration(migrations.Migration):
    dependencies = [("games", "0011_groups_index")]

    operations = [
        migrations.AddField("game", "origin", models.CharField(default="CODE", max_length=20)),
        migrations.RunSQL([ORIGINS, PLAY_OUT_AGAIN]),
    ]
