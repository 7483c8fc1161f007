"""Store each choice of alerts as one row, and name the guardian in every mail about a child."""

from itertools import groupby

from django.db import migrations, models

EVERY = "*"
# Up to 1.2.0, turning off every kind stored a row for each of these, and no other.
FIRST_KINDS = (
    *("GAME_STARTED", "YOUR_TURN", "TURN_REMINDER", "TURN_MISSED", "GAME_OVER", "SEAT_AWAY", "GAME_EXPIRING"),
    *("OPPONENT_LEFT", "INVITED", "NUDGED", "FRIEND_REQUEST", "FRIEND_ACCEPTED", "INVITATION_DECLINED"),
    *("REMOVED_FROM_LOBBY", "APPROVAL_NEEDED"),
)
NAME_THE_FIRST_GUARDIAN = """UPDATE notifications_delivery SET reader_id = (
        SELECT a.id FROM notifications_notification n JOIN players_player c ON c.id = n.player_id
        JOIN players_player a ON a.account_id = c.account_id AND NOT a.is_child WHERE n.id = notification_id)
    WHERE channel = 'EMAIL' AND reader_id IS NULL AND EXISTS (
        SELECT 1 FROM notifications_notification n JOIN players_player c ON c.id = n.player_id
        WHERE n.id = notification_id AND c.is_child)"""


def spell_out(apps, schema_editor):
    """Add the rows that were only implied, so that every player gets the same alerts as before."""
    preference = apps.get_model("notifications", "Preference")
    stored = preference.objects.using(schema_editor.connection.alias)
    rows = stored.order_by("player", "channel").values_list("player", "channel", "kind", "enabled", "left_out")
    added = []
    for (player_id, channel), own in groupby(rows, lambda row: row[:2]):
        own = list(own)
        chosen = {row[2]: row[3] for row in own}
        implied = {kind: None for row in own for kind in row[4] or () if kind not in chosen}
        if EVERY not in chosen and all(chosen.get(kind) is False for kind in FIRST_KINDS):
            implied[EVERY] = False
        added += [preference(player_id=player_id, channel=channel, kind=k, enabled=on) for k, on in implied.items()]
    stored.bulk_create(added, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("notifications", "0012_feed_by_revision")]

    operations = [
        migrations.AlterField(
            "preference",
            "enabled",
            models.BooleanField(null=True, help_text="Null for the default, in spite of a row for every kind."),
        ),
        migrations.RunPython(spell_out),
        migrations.RunSQL(NAME_THE_FIRST_GUARDIAN),
    ]
