"""Give stored invitation entries their invitation, and keep the new kinds from reaching those who turned all off."""

from django.db import migrations
from django.db.models import Count, OuterRef, Subquery

NEW_KINDS = ["INVITATION_DECLINED", "REMOVED_FROM_LOBBY", "APPROVAL_NEEDED"]
OLD_KINDS = 12


def carry_over(apps, schema_editor):
    invitation = apps.get_model("games", "Invitation").objects.filter(
        game=OuterRef("game_id"), invitee=OuterRef("player")
    )
    invited = apps.get_model("notifications", "Notification").objects.filter(kind="INVITED")
    invited.update(invitation_id=Subquery(invitation.values("id")), actor=Subquery(invitation.values("inviter")))

    preference = apps.get_model("notifications", "Preference")
    off = preference.objects.filter(enabled=False).values_list("player", "channel").annotate(kinds=Count("id"))
    chosen = {
        (player, channel, kind): False for player, channel, _ in off.filter(kinds=OLD_KINDS) for kind in NEW_KINDS
    }
    # A parent used to hear of a child's friend as FRIEND_REQUEST.
    for row in preference.objects.filter(kind="FRIEND_REQUEST"):
        chosen[row.player_id, row.channel, "APPROVAL_NEEDED"] = row.enabled
    rows = [preference(player_id=key[0], channel=key[1], kind=key[2], enabled=on) for key, on in chosen.items()]
    preference.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("notifications", "0003_coming_back"), ("games", "0001_initial")]

    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
