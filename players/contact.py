"""The contact policy: who counts as a minor, who may meet or watch whom, and whose typed text each player sees.

Two players know each other if they are on one account, are guardian and child, are approved friends, are members of one
group, or sat down together through an invite code. All others are strangers, however often they have played, and so
are any two with a block between them. Strangers see each other's made-up names.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet

from ohno_service.base.db import sql
from ohno_service.base.errors import Forbidden
from ohno_service.base.reasons import Reason
from players.accounts.models import Player
from players.accounts.selectors import profiles
from players.accounts.selectors.actors import Actor, Reader
from players.accounts.selectors.profiles import PlayerView
from players.families import guardians
from players.families.models import Consent, ConsentKind
from players.groups.models import Membership
from players.names import generated
from players.social.models import Acquaintance, Block

AGE_OF_CONSENT = 13
# The columns that `visible_profiles` and `is_minor` read.
PROFILE_COLUMNS = (
    "display_name",
    "named_by",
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
    return settings.STRANGERS and all(_allows(player, kind, now) for kind in (ConsentKind.STRANGERS, ConsentKind.PLAY))


def may_meet(player: Player, others: Collection[Player], *, introduced: bool = False, now: datetime) -> bool:
    """Return whether a player may contact all of `others`: in a lobby, or by an invitation, request or reaction.

    A block always forbids it. If there are strangers among the others, the player and each of those must be allowed to
    meet strangers. Pass `introduced` when they meet through a code, which lifts that second rule for everyone except
    pupils.
    """
    if not others:
        return True
    if _blocks(player.id, others).exists():
        return False
    if introduced:
        others = [each for each in others if player.pupil_of or each.pupil_of]
    if not others or (settings.STRANGERS and not any(is_minor(each, now=now) for each in (player, *others))):
        return True
    known = known_to(player.id, [each.id for each in others])
    strangers = [each for each in others if each.id not in known]
    return not strangers or all(may_meet_strangers(each, now=now) for each in (player, *strangers))


def may_cheer(watcher_id: UUID, among: Collection[UUID]) -> set[UUID]:
    """Return the ids in `among` of those who know the watcher, and so may get a cheer."""
    return known_to(watcher_id, among) - {watcher_id}


def may_watch(watcher: Actor, people: Collection[Player], *, now: datetime, group_id: UUID | None) -> bool:
    """Return whether someone may watch a game that these people play. The first rule that applies decides.

    - A guardian can always watch their own child.
    - A member of the game's group can watch, unless there is a block between them and a player.
    - Anyone else can watch only if every player lets them, as `let_watch` decides.

    `games.watching.selectors` has the same rules as queries.
    """
    watcher_id = watcher.player_id
    others = [each for each in people if each.id != watcher_id and not each.deleted_at]
    children = [each.id for each in others if each.is_child]
    if children and guardians.children_of(watcher_id).filter(id__in=children).exists():
        return True
    if group_id and Membership.objects.filter(player=watcher_id, group=group_id, joined=True).exists():
        return not _blocks(watcher_id, others).exists()
    return bool(others) and len(let_watch(watcher, others, now=now)) == len(others)


def let_watch(watcher: Actor, people: Collection[Player], *, now: datetime) -> set[UUID]:
    """Return the ids of those of these people who let this watcher watch.

    Each must have `friends_may_watch` on, and know the watcher. A minor who has no guardian never lets anyone watch,
    and nor does anyone who is `out_of_sight`.
    """
    willing = [each.id for each in people if each.friends_may_watch and (each.is_child or not is_minor(each, now=now))]
    return may_cheer(watcher.player_id, willing) - out_of_sight(watcher) if willing else set()


def out_of_sight(reader: Reader) -> set[UUID]:
    """Return the ids of those whom a child's token must not show, because the guardian who made it may be holding it.

    They are the members of the other guardians' households with whom the child has not sat at a table.
    """
    if not (reader.made_by and (others := guardians.other_households(reader.player_id, reader.made_by))):
        return set()
    return others - set(Acquaintance.objects.filter(player=reader.player_id).values_list("other", flat=True))


def known_to(player_id: UUID, among: Collection[UUID], *, for_good: bool = False) -> set[UUID]:
    """Return the ids in `among` of the players whom this player knows.

    With `for_good`, sharing a group does not count, because that tie ends with the membership.
    """
    return _those_for_whom(known_in_sql("p", "q", for_good=for_good), player_id, among)


def known_in_sql(one: str, other: str, *, for_good: bool = False) -> str:
    """Return an SQL condition that is true if two players know each other.

    `one` and `other` are aliases of the players' table. With `for_good`, sharing a group does not count. The parts
    about accounts and guardians must agree with `guardians.family_ids`.
    """
    in_a_group = f"""OR EXISTS (SELECT 1 FROM players_membership m WHERE m.player_id = {one}.id AND m.joined
        AND m.group_id IN (SELECT u.group_id FROM players_membership u WHERE u.player_id = {other}.id AND u.joined))"""
    return f"""(({one}.account_id = {other}.account_id
        {"" if for_good else in_a_group}
        OR ({one}.is_child OR {other}.is_child) AND EXISTS (SELECT 1 FROM players_guardian w
            WHERE w.child_id = {one}.id AND w.adult_id = {other}.id
                OR w.child_id = {other}.id AND w.adult_id = {one}.id)
        OR EXISTS (SELECT 1 FROM players_acquaintance k WHERE k.player_id = {one}.id AND k.other_id = {other}.id)
        OR EXISTS (SELECT 1 FROM players_friendship f WHERE f.accepted AND f.requester_approved AND f.addressee_approved
            AND (f.requester_id = {one}.id AND f.addressee_id = {other}.id
                OR f.requester_id = {other}.id AND f.addressee_id = {one}.id)))
        AND NOT EXISTS (SELECT 1 FROM players_block x WHERE x.blocker_id = {one}.id AND x.blocked_id = {other}.id)
        AND NOT EXISTS (SELECT 1 FROM players_block x WHERE x.blocker_id = {other}.id AND x.blocked_id = {one}.id))"""


def namer_is_blocked_in_sql(reader_id: str, owner: str) -> str:
    """Return an SQL condition that is true if a child's name was typed by an adult whom the reader has blocked.

    `reader_id` is SQL for an id, and `owner` is an alias of the players' table. It is false for the child's own
    guardians, who must see the name to change it.
    """
    return f"""({owner}.named_by_id IS NOT NULL
        AND EXISTS (SELECT 1 FROM players_block x
            WHERE x.blocker_id = {reader_id} AND x.blocked_id = {owner}.named_by_id)
        AND NOT EXISTS (SELECT 1 FROM players_guardian w WHERE w.child_id = {owner}.id AND w.adult_id = {reader_id}))"""


def sees_name_in_sql(reader: str, owner: str) -> str:
    """Return an SQL condition that is true if one player sees another's typed name. Both arguments are aliases."""
    return f"({known_in_sql(reader, owner)} AND NOT {namer_is_blocked_in_sql(f'{reader}.id', owner)})"


def names_seen_by(player_id: UUID, among: Collection[UUID]) -> set[UUID]:
    """Return the ids in `among` of those whose typed names this player sees, whichever token they use."""
    others = set(among) - {player_id}
    return _those_for_whom(sees_name_in_sql("p", "q"), player_id, others) | (set(among) - others)


def visible_profile(player: Player, *, typed: bool) -> PlayerView:
    """Return a player's profile, with the name that was typed or with the made-up one."""
    profile = profiles.public(player)
    if typed or player.deleted_at:
        return profile
    return replace(profile, display_name=generated.made_up(player.id, player.name_language))


def visible_profiles(players: Iterable[Player], reader: Reader, child_id: UUID | None = None) -> dict[UUID, PlayerView]:
    """Return the profiles of these players by id, each with the name that the reader may see.

    Pass `child_id` when an adult reads about their child or pupil. They then also see the names that the child sees,
    except those of another guardian's other children, and those typed by someone whom they have blocked.
    """
    people = {each.id: each for each in players}
    seen = names_seen_by(reader.player_id, people)
    if reader.is_child and (children := {key for key in seen - {reader.player_id} if people[key].is_child}):
        seen -= children & out_of_sight(reader)
    if child_id and child_id != reader.player_id and (more := names_seen_by(child_id, people.keys() - seen)):
        others, blocked = guardians.other_households(child_id, reader.player_id), blocked_by(reader.player_id)
        more -= {key for key in others & more if people[key].is_child}
        seen |= {key for key in more if not _typed_by(people[key], blocked)}
    return {key: visible_profile(each, typed=key in seen) for key, each in people.items()}


def introduced_profiles(players: Collection[Player], reader_id: UUID) -> dict[UUID, PlayerView]:
    """Return the profiles of players whom a group's code introduces to an adult. Only a block hides a name here."""
    authors = {each for player in players for each in (player.id, player.named_by_id) if each}
    pairs = _blocks(reader_id, authors).values_list("blocker", "blocked") if authors else ()
    apart = {each for pair in pairs for each in pair} - {reader_id}
    return {each.id: visible_profile(each, typed=not _typed_by(each, apart)) for each in players}


def blocked_by(player_id: UUID) -> set[UUID]:
    return set(Block.objects.filter(blocker=player_id).values_list("blocked", flat=True))


def may_be_listed(player: Player, *, now: datetime) -> bool:
    return settings.STRANGERS and _allows(player, ConsentKind.PUBLIC_LISTS, now)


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
    return (
        Player.objects.filter(~_minor(now) | agreed, deleted_at=None) if settings.STRANGERS else Player.objects.none()
    )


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


def _typed_by(player: Player, authors: Collection[UUID]) -> bool:
    return player.id in authors or player.named_by_id in authors


def _those_for_whom(condition: str, player_id: UUID, among: Collection[UUID]) -> set[UUID]:
    """Return the ids in `among` for which an SQL condition holds. In it, `p` is the player and `q` is the other."""
    statement = f"""SELECT q.id FROM players_player p, players_player q
        WHERE p.id = %s AND q.id IN ({sql.marks(len(among))}) AND {condition}"""
    parameters = [UUID(str(each)).hex for each in (player_id, *among)]
    return {sql.read_id(row[0]) for row in sql.run(sql.database(), statement, parameters)} if among else set()
