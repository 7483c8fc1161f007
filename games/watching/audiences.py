"""Answering many watchers at once, by finding those who are bound to see the same.

The contact policy is not repeated here. It is asked about one watcher of each kind, and two watchers are of one kind
only if every tie that the policy reads is the same for both.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import TypeVar
from uuid import UUID

from django.db.models import Q

from ohno_service.base.db import sql
from ohno_service.base.errors import Refusal
from players import contact
from players.accounts.models import Player
from players.accounts.selectors import actors
from players.accounts.selectors.actors import Actor
from players.families.models import Guardian
from players.groups.models import Membership
from players.social.models import Block

T = TypeVar("T")


def show(
    watchers: Sequence[Actor], people: Collection[Player], group_id: UUID | None, see: Callable[[Actor], T]
) -> list[T | Refusal]:
    """Return what `see` gives or raises for each watcher. Those who see the same get the same object.

    `see` may depend on a watcher only through their ties to these people and this group. A watcher whose token has
    stopped working gets a refusal.
    """
    by_device = {each.device_id: each for each in watchers}
    live = actors.live_devices(list(by_device))
    shown: dict[UUID, T | Refusal] = {key: actors.refusal_of_stream(key) for key in by_device.keys() - live}
    while left := [each for key, each in by_device.items() if key not in shown]:
        before = _kinds(left, people, group_id)
        first = {before[each.device_id]: each for each in reversed(left)}
        seen = {kind: _attempt(see, each) for kind, each in first.items()}
        # If a tie has changed meanwhile, one watcher's answer may not be right for another, who is then asked again.
        after = _kinds(left, people, group_id) if len(first) < len(left) else before
        for key, kind in before.items():
            if key == (asked := first[kind].device_id) or after[key] == after[asked] == kind:
                shown[key] = seen[kind]
    return [shown[each.device_id] for each in watchers]


def _attempt(see: Callable[[Actor], T], watcher: Actor) -> T | Refusal:
    try:
        return see(watcher)
    except Refusal as refusal:
        return refusal


def _kinds(watchers: Sequence[Actor], people: Collection[Player], group_id: UUID | None) -> dict[UUID, Hashable]:
    """Return each watcher's kind, by their device's id. Anyone with an unusual tie is a kind of their own."""
    kinds: dict[UUID, Hashable] = {each.device_id: each.device_id for each in watchers}
    if len(watchers) == 1:
        return kinds
    joined = dict(Membership.objects.filter(group=group_id).values_list("player", "joined")) if group_id else {}
    everyone = {each.id for each in people}
    outsiders = {each for each in everyone if not joined.get(each)}
    unusual = _with_a_block(watchers, people) | _in_two_households(watchers) | outsiders
    # Members know each other, so for a member only the outsiders are in question.
    for is_member, in_question in ((True, outsiders), (False, everyone)):
        ids = {each.player_id for each in watchers if bool(joined.get(each.player_id)) is is_member} - unusual
        known: dict[UUID, set[UUID]] = defaultdict(set)
        if ids and (in_question or not is_member):
            ids -= _guardians_among(ids, {*everyone, *joined})
            known |= _known(ids, in_question)
        for each in watchers:
            if each.player_id in ids:
                kinds[each.device_id] = (joined.get(each.player_id), frozenset(known[each.player_id]))
    return kinds


def _with_a_block(watchers: Sequence[Actor], people: Collection[Player]) -> set[UUID]:
    """Return the ids of the watchers who have a block with one of these people, or with whoever named one."""
    ids = {each.player_id for each in watchers}
    concerned = {each for player in people for each in (player.id, player.named_by_id)}
    pairs = Block.objects.filter(Q(blocker__in=ids) | Q(blocked__in=ids)).values_list("blocker", "blocked")
    return {one for pair in pairs for one, other in (pair, pair[::-1]) if other in concerned}


def _in_two_households(watchers: Sequence[Actor]) -> set[UUID]:
    """Return the ids of the children with several guardians. What such a child sees depends on the device."""
    children = {each.player_id for each in watchers if each.made_by}
    counts = Counter(Guardian.objects.filter(child__in=children).values_list("child", flat=True))
    return {child for child, count in counts.items() if count > 1}


def _guardians_among(ids: Collection[UUID], children: Collection[UUID]) -> set[UUID]:
    pairs = Guardian.objects.filter(adult__in=ids).values_list("adult", "child")
    return {adult for adult, child in pairs if child in children}


def _known(ids: Collection[UUID], among: Collection[UUID]) -> dict[UUID, set[UUID]]:
    """Return, for each of these players, the ids in `among` of those whom they know."""
    statement = f"""SELECT p.id, q.id FROM players_player p, players_player q
        WHERE p.id IN ({sql.marks(len(ids))}) AND q.id IN ({sql.marks(len(among))})
        AND {contact.known_in_sql("p", "q")}"""
    known = defaultdict(set)
    if ids and among:
        for one, other in sql.run(sql.database(), statement, [each.hex for each in (*ids, *among)]):
            known[sql.read_id(one)].add(sql.read_id(other))
    return known
