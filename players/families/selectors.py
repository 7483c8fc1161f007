"""A guardian's children, each child's guardians, and what they have agreed to."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Q

from ohno_service.base import ids, paging
from ohno_service.base.errors import NotFound
from players import contact
from players.accounts.models import Device, Player
from players.accounts.selectors import profiles
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import Me, PlayerView
from players.families import guardians as family_guardians
from players.families.models import GAME_ENDS, OWN_MAIL, TURNS, Answer, Consent, ConsentKind
from players.social.models import Friendship


@dataclass(frozen=True, slots=True)
class GuardianView:
    """One of a child's guardians. Nothing more is shown of another."""

    player: PlayerView
    """Their name and picture."""
    first: bool
    """Whether they are the first guardian, who alone removes another or deletes the child."""


@dataclass(frozen=True, slots=True)
class Veto:
    """A guardian's no. The consent stays off until they give it, or until they have gone and another gives it."""

    kind: ConsentKind
    """What they said no to."""
    device_id: UUID | None
    """For PUSHES: the device."""
    guardian: PlayerView
    """Who said it. It may be me."""


@dataclass(frozen=True, slots=True)
class ChildView:
    """A child, as a guardian sees them."""

    player: Me
    """Their profile and settings."""
    may_play: bool
    """Whether they can be signed in at all."""
    may_meet_strangers: bool
    """Whether they can be matched with people who have no invite code."""
    may_be_listed: bool
    """Whether they can appear in public lists."""
    mail_reminders: bool
    """Whether their reminders are mailed to me."""
    guardians: tuple[GuardianView, ...] = ()
    """Their guardians, the first one first."""
    vetoes: tuple[Veto, ...] = ()
    """Who has said no to which consent."""
    tell_me_of_game_ends: bool = False
    """Whether I am told when a game of theirs ends."""
    approvals_waiting: int = 0
    """How many of their friendships wait for a guardian."""
    tell_me_of_turns: bool = True
    """Whether I am told when a game waits for them, and no push or mail can reach them."""


@dataclass(frozen=True, slots=True)
class ConsentView:
    """One thing that a guardian agreed to."""

    kind: ConsentKind
    """What was agreed to."""
    device_id: UUID | None
    """For PUSHES: the device."""
    given_at: datetime
    """When it was given."""
    withdrawn_at: datetime | None
    """When it was withdrawn. Null while it stands."""
    given_by_id: UUID | None = None
    """The guardian who gave it. Null in a record from before release 1.3.0."""
    withdrawn_by_id: UUID | None = None
    """The guardian who withdrew it. Null while it stands, and in a record from before release 1.3.0."""


def own_child(actor: Actor, child_id: str | UUID) -> Player:
    """Return one of the actor's children. Another family's child raises NotFound, just as an unknown id does."""
    contact.require_adult(actor)
    found = family_guardians.children_of(actor.player_id).filter(id=ids.parse(child_id, "child")).first()
    if found is None:
        raise NotFound("There is no such child.")
    return found


def children(actor: Actor, *, now: datetime) -> list[ChildView]:
    contact.require_adult(actor)
    rows = family_guardians.children_of(actor.player_id).order_by("created_at", "id")
    return _views(list(rows), actor.player_id, now)


def child(actor: Actor, child_id: str | UUID, *, now: datetime) -> ChildView:
    return _views([own_child(actor, child_id)], actor.player_id, now)[0]


def guardians(actor: Actor, child_id: str | UUID) -> tuple[GuardianView, ...]:
    return _guardian_views(family_guardians.of(own_child(actor, child_id).id), contact.blocked_by(actor.player_id))


def consents(actor: Actor, child_id: str | UUID, cursor: str | None, limit: int | None) -> paging.Page[ConsentView]:
    rows = Consent.objects.filter(child=own_child(actor, child_id))
    return paging.newest_first(rows, cursor, limit, "given_at").map(
        lambda row: ConsentView(
            ConsentKind(row.kind), row.device_id, row.given_at, row.withdrawn_at, row.given_by_id, row.withdrawn_by_id
        )
    )


def _views(rows: list[Player], reader_id: UUID, now: datetime) -> list[ChildView]:
    agreed = set(contact.standing().filter(child__in=rows).values_list("child_id", "kind"))
    live = Q(device_id=None) | Q(device_id__in=Device.objects.filter(player__in=rows).values("id"))
    answers = list(Answer.objects.filter(live, child__in=rows).select_related("guardian").order_by("at", "kind"))
    mine = {(each.child_id, each.kind, each.agreed) for each in answers if each.guardian_id == reader_id}
    adults, waiting = family_guardians.of_each([row.id for row in rows]), _approvals_waiting(rows)
    blocked = contact.blocked_by(reader_id) if any(len(each) > 1 for each in adults.values()) else set()
    return [
        ChildView(
            player=profiles.private(row, guardians=[each for each in adults[row.id] if each.id == reader_id], now=now),
            may_play=(row.id, ConsentKind.PLAY) in agreed,
            may_meet_strangers=(row.id, ConsentKind.STRANGERS) in agreed,
            may_be_listed=(row.id, ConsentKind.PUBLIC_LISTS) in agreed,
            mail_reminders=(row.id, ConsentKind.MAIL) in agreed and (row.id, OWN_MAIL, False) not in mine,
            guardians=_guardian_views(adults[row.id], blocked),
            vetoes=_vetoes([each for each in answers if each.child_id == row.id], blocked),
            tell_me_of_game_ends=(row.id, GAME_ENDS, True) in mine,
            approvals_waiting=waiting[row.id],
            tell_me_of_turns=(row.id, TURNS, False) not in mine,
        )
        for row in rows
    ]


def _guardian(adult: Player, blocked: set[UUID]) -> PlayerView:
    """Return a guardian as another sees them. `blocked` holds those whom that reader has blocked."""
    return contact.visible_profile(adult, typed=adult.id not in blocked)


def _guardian_views(adults: list[Player], blocked: set[UUID]) -> tuple[GuardianView, ...]:
    return tuple(GuardianView(_guardian(each, blocked), first=each is adults[0]) for each in adults)


def _vetoes(answers: list[Answer], blocked: set[UUID]) -> tuple[Veto, ...]:
    noes = (each for each in answers if not each.agreed and each.kind in ConsentKind.__members__)
    return tuple(Veto(ConsentKind(each.kind), each.device_id, _guardian(each.guardian, blocked)) for each in noes)


def _approvals_waiting(rows: list[Player]) -> Counter[UUID]:
    sent = Friendship.objects.filter(requester__in=rows, requester_approved=False)
    got = Friendship.objects.filter(addressee__in=rows, requester_approved=True).exclude(
        accepted=True, addressee_approved=True
    )
    return Counter(row[0] for row in sent.values_list("requester").union(got.values_list("addressee"), all=True))
