"""Make a minor and another player strangers again, where the stored games cannot tell how they met.

Migration 0003 took a game with no stranger's invitation for one whose code was shared among friends. But deleting a
player deletes their invitations, so a game that such a player was at proves nothing.
"""

from itertools import combinations

from django.db import migrations
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import F, Q
from django.utils import timezone

from games.models import archive


def mend(apps, schema_editor):
    game, player = apps.get_model("games", "Game"), apps.get_model("players", "Player")
    acquaintances = apps.get_model("players", "Acquaintance").objects
    now = timezone.now()
    young = Q(birth_year__gte=now.year - 13) | Q(latest_birth_year__gte=now.year - 13)
    minors = player.objects.filter(Q(is_child=True) | young, deleted_at=None)
    coded = game.objects.filter(among_strangers=False, is_rematch=False, code_introduces=True)

    def someone_is_deleted(table):
        log = apps.get_model("games", "Action").objects.filter(game=table, move__isnull=True)
        for packed in apps.get_model("games", "Archive").objects.filter(game=table):
            log = archive.unpack(table.id, bytes(packed.log))
        left = [event["player_id"] for action in log for event in action.events if event["kind"] == "LEFT"]
        were_here = [*left, *table.seats.values_list("player", flat=True)]
        return player.objects.filter(id__in=[each for each in were_here if each], deleted_at__isnull=False).exists()

    def doubt(tables):
        """Stop these games from counting, and return their pairs that hold a minor."""
        pairs = set()
        for table in tables:
            people = list(table.seats.filter(player__isnull=False).values_list("player", flat=True))
            here = set(minors.filter(id__in=people).values_list("id", flat=True))
            pairs |= {pair for pair in combinations(sorted(people), 2) if here & set(pair)}
            game.objects.filter(id=table.id).update(code_introduces=False)
        return pairs

    def shared(games, one, other):
        return games.filter(seats__player=one).filter(seats__player=other)

    # Release 1.0.0 dealt its games on the first terms. One that it only opened is told by its time.
    recorded = MigrationRecorder.Migration.objects.filter(app="games", name="0003_introduce_past_tables").first()
    old = coded.filter(Q(terms=1, dealt_at__isnull=False) | Q(created_at__lte=recorded.applied if recorded else now))
    theirs = old.filter(id__in=apps.get_model("games", "Seat").objects.filter(player__in=minors).values("game"))
    # Not `iterator()`: outside a transaction, a pooler loses its cursor.
    pairs = doubt([table for table in theirs.only("id") if someone_is_deleted(table)])

    while pairs:
        one, other = pair = pairs.pop()
        invited = apps.get_model("games", "Invitation").objects.filter(inviter__in=pair, invitee__in=pair)
        by_invitation = invited.exclude(status__in=["OPEN", "WITHDRAWN"]).values("game")
        if shared(coded, one, other).exclude(id__in=by_invitation).exists():
            continue
        if acquaintances.filter(player__in=pair, other__in=pair).delete()[0]:
            both = game.objects.filter(id__in=shared(game.objects, one, other).values("id"))
            both.update(revision=F("revision") + 1, public_changes=F("public_changes") + 1, updated_at=now)
            game.objects.filter(
                Q(id__in=both.values("id")) | Q(id__in=invited.values("game")), status="WAITING"
            ).update(due_at=now)
            if not know_each_other(apps, one, other):  # Then these were a stranger's invitations.
                pairs |= doubt(list(coded.filter(id__in=by_invitation)))


def know_each_other(apps, *pair):
    accounts = apps.get_model("players", "Player").objects.filter(id__in=pair).values("account").distinct()
    friends = apps.get_model("players", "Friendship").objects.filter(requester__in=pair, addressee__in=pair)
    return (
        len(accounts) == 1 or friends.filter(accepted=True, requester_approved=True, addressee_approved=True).exists()
    )


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", "0008_guardians_and_watchers")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
