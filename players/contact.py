"""The contact policy: who counts as a minor, who may meet or watch whom, and which name each player sees.

Two players know each other if they are on one account, are guardian and child, are approved friends, are members of one
group, or sat down together through an invite code. All others are strangers, however often they have played.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from ohno_service.base.db import sql
from ohno_service.base.errors import Forbidden
from ohno_service.base.reasons import Reason
from players.accounts.models import Player
from players.accounts.selectors import profiles
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.families import guardians
from players.families.models import Consent, ConsentKind
from players.groups.models import Membership
from players.names import generated, screen
from players.social.models import Block

AGE_OF_CONSENT = 13
# The columns that `visible_profile` reads.
PROFILE_COLUMNS = (
    "display_name",
    "name_language",
    "avatar",
    "deleted_at",
    "is_child",
    "birth_year",
    "latest_birth_year",
)


def is_young(birth_year: int | None, *, now: datetime) -> bool:
    """Return whether a birth year is a minor's.

    No birthday is stored, so a player counts as young until the end of the year in which they turn 13.
    """
    return birth_year is not None and birth_year >= now.year - AGE_OF_CONSENT


def is_minor(player: Player, *, now: datetime) -> bool:
    """Return whether a player has a child's profile or a young birth year.

    A guest who once gave a young birth year stays a minor after changing it. `minors` is the same rule as a query.
    """
    return player.is_child or is_young(player.birth_year, now=now) or is_young(player.latest_birth_year, now=now)


def may_meet_strangers(player: Player, *, now: datetime) -> bool:
    return _allows(player, ConsentKind.STRANGERS, now) and _allows(player, ConsentKind.PLAY, now)


def may_meet(player: Player, others: Collection[Player], *, introduced: bool = False, now: datetime) -> bool:
    """Return whether a player may contact all of `others`: in a lobby, or by an invitation, request or reaction.

    A block always forbids it. If a minor is involved, the player and each stranger among the others must be allowed to
    meet strangers. Pass `introduced` when they meet through a code, which lifts that second rule for everyone except
    pupils.
    """
    if not others:
        return True
    if _blocks(player.id, others).exists():
        return False
    if introduced:
        others = [each for each in others if player.pupil_of or each.pupil_of]
    if not others or not any(is_minor(each, now=now) for each in (player, *others)):
        return True
    known = known_to(player.id, [each.id for each in others])
    strangers = [each for each in others if each.id not in known]
    return not strangers or all(may_meet_strangers(each, now=now) for each in (player, *strangers))


def may_cheer(watcher_id: UUID, among: Collection[UUID]) -> set[UUID]:
    """Return the ids in `among` of those who know the watcher and have no block with them, so may get a cheer."""
    apart = {each for pair in _blocks(watcher_id, among).values_list("blocker", "blocked") for each in pair}
    return known_to(watcher_id, among) - apart - {watcher_id}


def may_watch(watcher_id: UUID, people: Collection[Player], *, now: datetime, group_id: UUID | None) -> bool:
    """Return whether someone may watch a game that these people play. The first rule that applies decides.

    - A guardian can always watch their own child.
    - A member of the game's group can watch, unless there is a block between them and a player.
    - Anyone else can watch only if every player lets them, as `let_watch` decides.

    `games.watching.selectors` has the same rules as queries.
    """
    others = [each for each in people if each.id != watcher_id and not each.deleted_at]
    children = [each.id for each in others if each.is_child]
    if children and guardians.children_of(watcher_id).filter(id__in=children).exists():
        return True
    if group_id and Membership.objects.filter(player=watcher_id, group=group_id, joined=True).exists():
        return not _blocks(watcher_id, others).exists()
    return bool(others) and len(let_watch(watcher_id, others, now=now)) == len(others)


def let_watch(watcher_id: UUID, people: Collection[Player], *, now: datetime) -> set[UUID]:
    """Return the ids of those of these people who let this watcher watch.

    Each must have `friends_may_watch` on, know the watcher, and have no block with them. A minor who has no guardian
    never lets anyone watch.
    """
    willing = [each.id for each in people if each.friends_may_watch and (each.is_child or not is_minor(each, now=now))]
    return may_cheer(watcher_id, willing) if willing else set()


def known_to(player_id: UUID, among: Collection[UUID], *, for_good: bool = False) -> set[UUID]:
    """Return the ids in `among` of the players whom this player knows.

    With `for_good`, sharing a group does not count, because that tie ends with the membership.
    """
    statement = f"""SELECT q.id FROM players_player p, players_player q
        WHERE p.id = %s AND q.id IN ({sql.marks(len(among))}) AND {known_in_sql("p", "q", for_good=for_good)}"""
    parameters = [UUID(str(each)).hex for each in (player_id, *among)]
    return {sql.read_id(row[0]) for row in sql.run(sql.database(), statement, parameters)} if among else set()


def known_in_sql(one: str, other: str, *, for_good: bool = False) -> str:
    """Return an SQL condition that is true if two players know each other.

    `one` and `other` are aliases of the players' table. With `for_good`, sharing a group does not count. The parts
    about accounts and guardians must agree with `guardians.family_ids`.
    """
    in_a_group = f"""OR EXISTS (SELECT 1 FROM players_membership m WHERE m.player_id = {one}.id AND m.joined
        AND m.group_id IN (SELECT u.group_id FROM players_membership u WHERE u.player_id = {other}.id AND u.joined))"""
    return f"""({one}.account_id = {other}.account_id
        {"" if for_good else in_a_group}
        OR ({one}.is_child OR {other}.is_child) AND EXISTS (SELECT 1 FROM players_guardian w
            WHERE w.child_id = {one}.id AND w.adult_id = {other}.id
                OR w.child_id = {other}.id AND w.adult_id = {one}.id)
        OR EXISTS (SELECT 1 FROM players_acquaintance k WHERE k.player_id = {one}.id AND k.other_id = {other}.id)
        OR EXISTS (SELECT 1 FROM players_friendship f WHERE f.accepted AND f.requester_approved AND f.addressee_approved
            AND (f.requester_id = {one}.id AND f.addressee_id = {other}.id
                OR f.requester_id = {other}.id AND f.addressee_id = {one}.id)))"""


def visible_profile(player: Player, reader: Player | None, *, known: bool) -> PlayerView:
    """Return a player's profile with the name that this reader may see: the typed one, or the made-up one.

    `known` says whether the two know each other. A reader of None stands for an adult stranger.
    """
    typed = profiles.public(player)
    if known or player.deleted_at or not _hidden_from_strangers(player, reader):
        return typed
    return replace(typed, display_name=generated.made_up(player.id, player.name_language))


def visible_profiles(players: Iterable[Player], *reader_ids: UUID) -> dict[UUID, PlayerView]:
    """Return the profiles of these players by id, each with the name that the reader may see.

    When a guardian reads on behalf of a child, pass the child's id and then the guardian's. They see every name that
    either of the two may see, except those of another guardian's other children.
    """
    hidden = {each.id: each for each in players}
    if not (hidden and reader_ids):
        return {key: visible_profile(each, None, known=False) for key, each in hidden.items()}
    shown: dict[UUID, PlayerView] = {}
    for reader in Player.objects.filter(id__in=reader_ids):
        doubtful = [key for key, each in hidden.items() if key != reader.id and _hidden_from_strangers(each, reader)]
        strangers = set(doubtful) - known_to(reader.id, doubtful)
        if doubtful and reader.is_child and set(reader_ids) != {reader.id}:
            strangers |= guardians.siblings_hidden_from(reader.id, set(reader_ids) - {reader.id}) & set(doubtful)
        shown |= {key: visible_profile(each, reader, known=key not in strangers) for key, each in hidden.items()}
        hidden = {key: hidden[key] for key in strangers}
    return shown


def may_be_listed(player: Player, *, now: datetime) -> bool:
    return _allows(player, ConsentKind.PUBLIC_LISTS, now)


def may_get_pushes(player: Player, device_id: UUID, *, now: datetime) -> bool:
    return _allows(player, ConsentKind.PUSHES, now, device_id)


def needs_approval(player: Player, friend: Player) -> bool:
    return player.is_child and friend.id not in guardians.family_ids(player)


def require_may_befriend(player: Player, other: Player, *, now: datetime) -> None:
    """Raise Forbidden if either player is a pupil or a young guest, who has no guardian to approve a friend.

    The refusal does not reveal the other player's age.
    """
    if player.pupil_of:
        raise Forbidden("A pupil plays only in their group, and has no friends list.", reason=Reason.NOT_FOR_PUPILS)
    if is_minor(player, now=now) and not player.is_child:
        raise Forbidden(
            "Friends need a parent's approval. Ask a parent to add you to their family.", reason=Reason.NEEDS_A_PARENT
        )
    if other.pupil_of or (is_minor(other, now=now) and not other.is_child):
        raise Forbidden("You cannot be friends with this player.", reason=Reason.CANNOT_BEFRIEND)


def minors(*, now: datetime) -> QuerySet[Player]:
    """Return the players for whom `is_minor` holds, as a query."""
    return Player.objects.filter(_minor(now))


def listable(*, now: datetime) -> QuerySet[Player]:
    """Return the players for whom `may_be_listed` holds, as a query."""
    agreed = Exists(standing().filter(child=OuterRef("pk"), kind=ConsentKind.PUBLIC_LISTS.value))
    return Player.objects.filter(~_minor(now) | agreed, deleted_at=None)


def require_adult(actor: Actor) -> None:
    """Raise Forbidden if the actor is a child's profile.

    A young guest passes, because they have no guardian here and must be able to manage their own data.
    """
    if actor.is_child:
        raise Forbidden("Only a parent may do this.", reason=Reason.PARENT_ONLY)


def standing() -> QuerySet[Consent]:
    return Consent.objects.filter(withdrawn_at=None)


def _blocks(player_id: UUID, others: Collection[Player | UUID]) -> QuerySet[Block]:
    return Block.objects.filter(Q(blocker=player_id, blocked__in=others) | Q(blocker__in=others, blocked=player_id))


def _allows(player: Player, kind: ConsentKind, now: datetime, device_id: UUID | None = None) -> bool:
    if player.deleted_at:
        return False
    return not is_minor(player, now=now) or standing().filter(child=player, kind=kind, device_id=device_id).exists()


def _minor(now: datetime) -> Q:
    year = now.year - AGE_OF_CONSENT
    return Q(is_child=True) | Q(birth_year__gte=year) | Q(latest_birth_year__gte=year)


def _hidden_from_strangers(player: Player, reader: Player | None) -> bool:
    """Return whether this reader would see the player's made-up name, if the two were strangers.

    It reads the clock itself, because most of the lists that call it have no other use for `now`.
    """
    now = timezone.now()
    if settings.HIDE_STRANGERS_NAMES or any(is_minor(each, now=now) for each in (player, reader) if each):
        return True
    return screen.is_unfit(player.display_name)
