"""Work out, from the games that are stored, who shared an invite code. Also fills the other new columns."""

from itertools import combinations

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery


def introduce(apps, schema_editor):
    """Oldest game first, because an invitation counts as a stranger's unless the two knew each other by then."""
    game, acquaintance = apps.get_model("games", "Game"), apps.get_model("players", "Acquaintance")
    friendships = apps.get_model("players", "Friendship").objects
    approved = friendships.filter(accepted=True, requester_approved=True, addressee_approved=True)

    def know(one, other):
        pair = [one.id, other.id]
        return (
            one.account_id == other.account_id
            or acquaintance.objects.filter(player=one, other=other).exists()
            or approved.filter(requester__in=pair, addressee__in=pair).exists()
        )

    coded = game.objects.filter(among_strangers=False, is_rematch=False).order_by("created_at")
    for table in coded.prefetch_related("seats__player", "invitations__inviter", "invitations__invitee").iterator(500):
        came = [
            (row.inviter, row.invitee) for row in table.invitations.all() if row.status not in ("OPEN", "WITHDRAWN")
        ]
        if not all(know(*pair) for pair in came):
            game.objects.filter(id=table.id).update(code_introduces=False)
            continue
        people = [seat.player for seat in table.seats.all() if seat.player and not seat.player.deleted_at]
        met = [pair for pair in combinations(people, 2) if pair not in came and pair[::-1] not in came]
        rows = [acquaintance(player=one, other=other) for pair in met for one, other in (pair, pair[::-1])]
        acquaintance.objects.bulk_create(rows, ignore_conflicts=True)
    game.objects.filter(status="WAITING").update(due_at=F("created_at"))  # The first sweep applies the policy to them.


def fill_columns(apps, schema_editor):
    matched = apps.get_model("games", "Seat").objects.filter(
        game__among_strangers=True, player=OuterRef("requester"), game__seats__player=OuterRef("addressee")
    )
    apps.get_model("players", "Friendship").objects.filter(Exists(matched)).update(by_code=False)
    name = apps.get_model("players", "Player").objects.filter(id=OuterRef("reported")).values("display_name")
    apps.get_model("players", "Report").objects.update(reported_name=Subquery(name))


class Migration(migrations.Migration):
    dependencies = [("games", "0002_contact"), ("players", "0002_contact")]

    operations = [
        migrations.RunPython(introduce, migrations.RunPython.noop),
        migrations.RunPython(fill_columns, migrations.RunPython.noop),
    ]
