"""Signing in by email, provider or pairing code, and merging the guest who does so into the account."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from secrets import choice
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Q

from ohno_service.base import text
from ohno_service.base.errors import Forbidden, InvalidInput, Unauthenticated, Unavailable
from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from ohno_service.base.reasons import Reason
from ohno_service.flows import merge, store_review
from ohno_service.flows.address_moves import services as address_moves
from players import contact
from players.accounts.models import Account, Player
from players.accounts.selectors import accounts, profiles
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices, guests, locks
from players.accounts.services.devices import SignedIn
from players.families import news as family_news
from players.families import services as families
from players.groups import pupils
from players.names import word_lists
from players.notifications.kinds import ChildChange
from players.notifications.models import PushAddress
from players.sign_in import apple, codes, providers
from players.sign_in.codes import CodeSent
from players.sign_in.models import Identity, Provider, Purpose
from players.social.services import friends


@dataclass(frozen=True, slots=True)
class Visitor:
    """Someone who is signing in, and may have sent the token that they have now."""

    address: str
    actor: Actor | None = None
    token: str = ""
    language: str = "en"
    """The language for a new player, if signing in makes one."""


@dataclass(frozen=True, slots=True)
class _Proof:
    """A verified way of signing in, such as an email address.

    `owner` filters for the player who has it. `attach` adds it to a player's account, and is falsy if it cannot.
    `server_key` reads the server key that it goes back to, which `attach` was given.
    """

    owner: Q
    use_up: Callable[[], None]
    attach: Callable[[Player, UUID | None], object]
    server_key: Callable[[], UUID | None]
    after: Callable[[Player], None] = lambda player: None


def start_email(visitor: Visitor, email: str, *, now: datetime, language: str) -> CodeSent:
    _require_age(visitor, now)
    asked_by = visitor.actor.account_id if visitor.actor else None
    return codes.start(email, Purpose.SIGN_IN, asked_by, address=visitor.address, now=now, language=language)


def confirm_email(visitor: Visitor, email: str, code: str, *, now: datetime) -> SignedIn:
    _require_age(visitor, now)
    row = codes.check(email, code, Purpose.SIGN_IN, address=visitor.address, now=now)
    address_moves.settle_for(row.email, now=now)
    proof = _Proof(
        owner=Q(account__email=row.email),
        use_up=lambda: codes.use_up(row),
        attach=lambda player, key: Account.objects.filter(players=player, email=None).update(
            email=row.email, email_server_key=key
        ),
        server_key=Account.objects.filter(email=row.email).values_list("email_server_key", flat=True).first,
    )
    return _enter(visitor, proof, now)


def with_provider(
    visitor: Visitor,
    provider: Provider,
    id_token: str,
    nonce: str,
    authorization_code: str | None,
    redirect_uri: str | None,
    *,
    now: datetime,
) -> SignedIn:
    """Sign in with Apple or Google. An address in the token is ignored, since it may be someone else's by now."""
    _require_age(visitor, now)
    claim = providers.verify(provider, id_token, nonce, address=visitor.address, now=now)
    grant = text.storable((authorization_code or "").strip(), "authorization_code")
    if provider is Provider.APPLE and not grant:
        raise InvalidInput(
            "Send Apple's authorization_code too, so that a deletion can revoke the grant.",
            reason=Reason.SIGN_IN_FAILED,
            field="authorization_code",
        )

    def note_grant(player: Player) -> None:
        if provider is Provider.APPLE and player.account_id:
            apple.note_grant(
                player.account_id, claim.client_id, grant, redirect_uri=(redirect_uri or "").strip(), now=now
            )

    who = {"provider": provider.value, "subject": claim.subject}
    proof = _Proof(
        owner=Q(account__identities__in=Identity.objects.filter(**who)),
        use_up=lambda: providers.use_up(nonce, now=now),
        attach=lambda player, key: Identity.objects.create(
            account_id=str(player.account_id), server_key=key, created_at=now, **who
        ),
        server_key=Identity.objects.filter(**who).values_list("server_key", flat=True).first,
        after=note_grant,
    )
    return _enter(visitor, proof, now)


def pair_device(visitor: Visitor, code: str, *, now: datetime) -> SignedIn:
    """Sign in as the player whose code this is. Sent with a guest's token, the guest is merged into them.

    A pupil's card merges nobody, since a school's device may hold anyone's token.
    """
    if pupil := pupils.sign_in(code, now=now):
        return pupil
    if demo_parent_id := store_review.parent_for(code, now=now):
        return _as_reviewer(visitor, demo_parent_id, now)
    pairing = families.find_pairing(code, address=visitor.address, now=now)
    with transaction.atomic():
        me, owner = _lock(visitor, pairing.child_id)
        families.use_up(pairing)
        assert owner is not None  # A deletion takes the code with it.
        if pairing.made_by_id:  # Only a child's code names a guardian.
            signed_in = families.sign_in(
                owner, allow_pushes=pairing.allow_pushes, now=now, by=pairing.made_by_id, server_key=pairing.server_key
            )
            family_news.changed(owner.id, pairing.made_by_id, ChildChange.DEVICE_PAIRED, now=now)
        elif me and me != owner and accounts.is_guest(me) and contact.is_minor(me, now=now):
            raise Forbidden(
                "A young guest's games can go only to a child's profile. Use a code for the child.",
                reason=Reason.NEEDS_A_PARENT,
            )
        else:
            signed_in = devices.sign_in(owner, now=now, server_key=pairing.server_key)
        bring_along(visitor, me, owner, signed_in, now)
    return signed_in


def _as_reviewer(visitor: Visitor, parent_id: UUID, now: datetime) -> SignedIn:
    with transaction.atomic():
        me, parent = _lock(visitor, parent_id)
        if parent is None:
            raise Unavailable("The account has just changed. Try again.")
        signed_in = devices.sign_in(parent, now=now)
        if not (me and contact.is_minor(me, now=now)):
            bring_along(visitor, me, parent, signed_in, now)
    return signed_in


def _enter(visitor: Visitor, proof: _Proof, now: datetime) -> SignedIn:
    owners = Player.objects.filter(proof.owner, is_child=False).values_list("id", flat=True)
    try:
        with transaction.atomic():
            me, owner = _lock(visitor, owners.first())
            proof.use_up()
            if owners.first() != (owner and owner.id):
                raise Unavailable("The account has just changed. Try again.")
            owner = owner or _first_owner(visitor, me, proof, now)
            proof.after(owner)
            if owner == me:
                return SignedIn(visitor.token, profiles.private(owner, now=now))
            signed_in = devices.sign_in(owner, now=now, server_key=proof.server_key())
            bring_along(visitor, me, owner, signed_in, now)
    except IntegrityError:
        raise Unavailable("Another sign-in to this account got in first. Try again.") from None
    return signed_in


def _lock(visitor: Visitor, other_id: UUID | None) -> tuple[Player | None, Player | None]:
    my_id = visitor.actor.player_id if visitor.actor else None
    locked = locks.players(*(each for each in (my_id, other_id) if each))
    if my_id and my_id not in locked:
        raise Unauthenticated("This player has been deleted.")
    return locked[my_id] if my_id else None, locked.get(other_id) if other_id else None


def _first_owner(visitor: Visitor, me: Player | None, proof: _Proof, now: datetime) -> Player:
    if me and visitor.actor and proof.attach(me, devices.server_key_of(visitor.actor)):
        was_minor = contact.is_minor(me, now=now)
        me.latest_birth_year = None  # This lets an adult who once mistyped their year count as one.
        me.save(update_fields=["latest_birth_year"])
        friends.recheck(me, now=now)
        if was_minor:
            followups.note(Fact.PROFILE_CHANGED, me.id, now=now)
            followups.note(Fact.READER_CHANGED, me.id, now=now)
        return me
    player = guests.new_player(choice(word_lists.suggested(visitor.language)), now=now, language=visitor.language)
    proof.attach(player, None)
    return player


def bring_along(visitor: Visitor, me: Player | None, heir: Player, signed_in: SignedIn, now: datetime) -> None:
    """Merge the visitor into the heir if they are a guest, unless the heir is suspended and could not play."""
    if visitor.actor and me and me != heir and accounts.is_guest(me) and not heir.suspended_at:
        guests_own = PushAddress.objects.filter(device_id=visitor.actor.device_id)
        # The heir may share this phone's token already, and would then get each alert twice.
        PushAddress.objects.filter(device__player=heir, digest__in=guests_own.values("digest")).delete()
        guests_own.update(device_id=devices.id_of(signed_in))
        merge.absorb(me, heir, now=now)


def _require_age(visitor: Visitor, now: datetime) -> None:
    """Refuse a child or a young guest, because we store no email address or identity for them."""
    if visitor.actor:
        contact.require_adult(visitor.actor)
        young = accounts.unproven().filter(id=visitor.actor.player_id).values_list("birth_year", flat=True).first()
        if contact.is_young(young, now=now):
            raise Forbidden(
                "You are too young to sign in. A parent can add you to their family, with your games.",
                reason=Reason.NEEDS_A_PARENT,
            )
