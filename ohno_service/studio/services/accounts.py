"""The players whom a studio's server knows by ids of its own."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from secrets import choice
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac

from ohno_service.base import limits, text
from ohno_service.base.errors import Conflict, Forbidden, InvalidInput, NotFound, Unauthenticated, Unavailable
from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from ohno_service.base.reasons import Reason
from ohno_service.base.unset import UNSET, Unset
from ohno_service.flows import erase, rechecks, settings, sign_in
from ohno_service.studio.models import Done, KeyUse, ServerKey
from ohno_service.studio.services import json_objects, keys
from ohno_service.updates import change_records
from players import contact, locales
from players.accounts.models import Avatar, Player
from players.accounts.selectors import accounts, actors, profiles
from players.accounts.selectors.profiles import Me
from players.accounts.services import devices, emails, guests, locks
from players.accounts.services.devices import SignedIn
from players.accounts.services.profiles import Changes
from players.families import guardians
from players.names import word_lists
from players.sign_in import codes
from players.sign_in.models import Identity

MAX_ID_LENGTH = 255
MAX_DATA_BYTES = 4096
_DATA = ("app_data", "family_data")
_RETRY_WINDOW = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class StudioChild:
    """A child whose guardian the player is."""

    player_id: UUID
    """The child's id, as events give it."""
    display_name: str
    """Their name."""
    avatar: Avatar
    """Their picture."""


@dataclass(frozen=True, slots=True)
class StudioPlayer:
    """A player whom the studio knows by an id of its own."""

    player: Me
    """The player, as they see themselves."""
    external_id: str
    """The studio's id."""
    is_parent: bool
    """Whether the studio has vouched for them."""
    email: str | None = None
    """Their confirmed address, whether the studio gave it or they did."""
    children: tuple[StudioChild, ...] = ()
    """Their children, the oldest profile first."""


@dataclass(frozen=True, slots=True)
class StudioChanges:
    """What a studio sets on a player. A field that is UNSET stays as it is, and None empties one."""

    settings: Changes
    is_parent: bool | Unset = UNSET
    email: str | Unset | None = UNSET
    app_data: dict[str, Any] | Unset | None = UNSET
    family_data: dict[str, Any] | Unset | None = UNSET


def get(external_id: str, *, now: datetime) -> StudioPlayer:
    player = find(external_id)
    rows = guardians.children_of(player.id).order_by("created_at", "id")
    children = tuple(StudioChild(each.id, each.display_name, Avatar(each.avatar)) for each in rows)
    email = player.account.email if player.account else None
    return StudioPlayer(profiles.private(player, now=now), external_id, player.vouched, email, children)


@transaction.atomic
def put(key: ServerKey, external_id: str, changes: StudioChanges, *, now: datetime) -> StudioPlayer:
    """Create the player with this external id if there is none, and set the given fields. A refusal changes nothing."""
    keys.hold(key)
    _change(key, _locked(_find_or_make(external_id, changes.settings, now)), external_id, changes, now)
    return get(external_id, now=now)


@transaction.atomic
def patch(key: ServerKey, external_id: str, changes: StudioChanges, *, now: datetime) -> StudioPlayer:
    """Change a player who exists. `app_data` and `family_data` are merged into what they have."""
    keys.hold(key)
    player_id = find(external_id).id
    if not (player := locks.players(player_id).get(player_id)):
        raise _nobody()
    for name in _DATA:
        if isinstance(given := getattr(changes, name), dict):
            json_objects.check_object(given, name, limits.BODY_BYTES)
            changes = replace(changes, **{name: json_objects.merged(getattr(player, name), given)})  # type: ignore[arg-type]
    _change(key, player, external_id, changes, now)
    return get(external_id, now=now)


def _change(key: ServerKey, player: Player, external_id: str, changes: StudioChanges, now: datetime) -> None:
    """Apply a studio's changes to a locked player."""
    year = changes.settings.birth_year
    if changes.is_parent is True and year is not UNSET and contact.is_young(year, now=now):
        raise InvalidInput("is_parent vouches for an adult, and birth_year is a child's.", field="is_parent")
    settings.update(player.id, _without_old_name(external_id, changes.settings), now=now)
    if changes.is_parent is not UNSET and changes.is_parent != player.vouched:
        Player.objects.filter(id=player.id).update(vouched=changes.is_parent)
        _follow_proof(player.id, is_new=changes.is_parent, now=now)
        keys.audit(key, "vouch" if changes.is_parent else "stop_vouching", player_id=player.id, now=now)
    if changes.email is not UNSET and _set_email(key, locks.player(player.id), changes.email, now):
        _follow_proof(player.id, is_new=changes.email is not None, now=now)
        keys.audit(key, "set_address" if changes.email else "remove_address", player_id=player.id, now=now)
    for name in _DATA:
        if (data := getattr(changes, name)) is not UNSET:
            _set_data(player, name, data or {}, now)


def _set_data(player: Player, name: str, data: dict[str, Any], now: datetime) -> None:
    json_objects.check_object(data, name, MAX_DATA_BYTES)
    if json.dumps(data, sort_keys=True) == json.dumps(getattr(player, name) or {}, sort_keys=True):
        return  # Compared as text, because in Python 1 equals True.
    readers = Player.objects.filter(id=player.id)
    readers.update(**{name: data})
    if name == "family_data":
        readers |= guardians.children_of(player.id)
    change_records.write_for_each(change_records.Kind.ME, readers, "id", now=now)


def _set_email(key: ServerKey, player: Player, typed: str | None, now: datetime) -> bool:
    """Give a locked player's account an address that the studio has verified, or none. Return whether it changed."""
    assert player.account is not None
    old, new = player.account.email, None if typed is None else codes.read_email(typed)
    if new == old:
        return False
    if new and contact.is_young(player.birth_year, now=now):
        raise InvalidInput("No address is stored for a player whose birth_year is a child's.", field="email")
    # The address signs in, so it must end if this key is revoked.
    KeyUse.objects.bulk_create([KeyUse(key=key, player=player)], ignore_conflicts=True)
    try:
        with transaction.atomic():
            emails.replace(player.account.id, old, new, key.id if new else None, now=now, language=player.language)
    except IntegrityError:
        raise Conflict("Another account has that email address.", reason=Reason.EMAIL_TAKEN, field="email") from None
    return True


def _follow_proof(player_id: UUID, *, is_new: bool, now: datetime) -> None:
    """Apply the policy of contact again, now that a player has gained or lost a proof of being an adult."""
    player = locks.player(player_id)
    was_minor = contact.is_minor(player, now=now)
    if is_new:
        player.latest_birth_year = None  # As when an adult confirms an address.
        player.save(update_fields=["latest_birth_year"])
    if was_minor != contact.is_minor(player, now=now):
        rechecks.apply(player.id, now=now)
        for fact in (Fact.PROFILE_CHANGED, Fact.READER_CHANGED):
            followups.note(fact, player.id, now=now)


def delete(key: ServerKey, external_id: str, *, now: datetime) -> None:
    """Delete a player as `DELETE /me` does. A retry within a day succeeds too."""
    with transaction.atomic():
        player = accounts.by_external_id(_check(external_id))
        if player and player.account_id:
            erase.delete_account(player.account_id, now=now)
            keys.audit(key, "delete_player", player_id=player.id, now=now)
            _remember("deleted", external_id, now=now)
        elif not _was_done("deleted", external_id, now=now):
            raise _nobody()


def new_token(key: ServerKey, external_id: str, guest_token: str | None, *, now: datetime) -> SignedIn:
    """Sign a player in, and merge into them the guest whose token is given. A retry within a day succeeds too."""
    owner, token = find(external_id), (guest_token or "").strip()
    with transaction.atomic():
        keys.hold(key)
        owner, guest, visitor = _lock_with_guest(owner, token, now)
        KeyUse.objects.bulk_create([KeyUse(key=key, player=owner)], ignore_conflicts=True)
        signed_in = devices.sign_in(owner, now=now, server_key=key.id)
        sign_in.bring_along(visitor, guest, owner, signed_in, now)
        if guest:
            _remember("merged", owner.id.hex, token, now=now)
    return signed_in


def _lock_with_guest(owner: Player, token: str, now: datetime) -> tuple[Player, Player | None, sign_in.Visitor]:
    actor = None
    with suppress(Unauthenticated):
        actor = actors.by_token(token) if token else None
    guest = locks.players(owner.id, actor.player_id).get(actor.player_id) if actor else None
    owner = _locked(owner)
    if not (actor and guest):
        if token and not _was_done("merged", owner.id.hex, token, now=now):
            raise InvalidInput("guest_token is unknown, or has been revoked.", field="guest_token")
        return owner, None, sign_in.Visitor("")
    contact.require_adult(actor)
    if actor.suspended and guest != owner:
        raise Forbidden("This guest is suspended.", reason=Reason.SUSPENDED, field="guest_token")
    if accounts.is_guest(guest) and contact.is_minor(guest, now=now) and not contact.is_minor(owner, now=now):
        raise Forbidden(
            "A young guest's games can go only to a player whose birth_year is a child's too.",
            reason=Reason.NEEDS_A_PARENT,
            field="guest_token",
        )
    return owner, guest, sign_in.Visitor("", actor, token)


def _find_or_make(external_id: str, changes: Changes, now: datetime) -> Player:
    if found := accounts.by_external_id(_check(external_id)):
        return found
    if external_id.endswith("/games"):
        raise InvalidInput("external_id cannot end in /games, which lists a player's games.", field="external_id")
    language = None if changes.language is UNSET else locales.read_language(changes.language)
    given = changes.display_name
    name = choice(word_lists.suggested(language or "en")) if given is UNSET else text.clean_name(given)
    try:
        with transaction.atomic():
            return guests.new_player(name, now=now, language=language, external_id=external_id)
    except IntegrityError:  # The same request, sent twice at once.
        return find(external_id)


def _without_old_name(external_id: str, changes: Changes) -> Changes:
    """Leave out a name that the studio gave last time too, so that it does not undo one that the player has chosen."""
    if changes.display_name is UNSET:
        return changes
    digest = _digest("name", external_id, text.clean_name(changes.display_name))
    identity = Identity.objects.filter(provider=accounts.STUDIO, subject=external_id)
    is_new = identity.exclude(name_digest=digest).update(name_digest=digest)
    return changes if is_new else replace(changes, display_name=UNSET)


def _check(external_id: str) -> str:
    if not (external_id.strip() and len(external_id) <= MAX_ID_LENGTH and external_id.isprintable()):
        raise InvalidInput(f"external_id has 1 to {MAX_ID_LENGTH} printable characters.", field="external_id")
    if "\N{REPLACEMENT CHARACTER}" in external_id:  # Two ids in another encoding would otherwise be one player.
        raise InvalidInput("external_id must be percent-encoded as UTF-8.", field="external_id")
    return external_id


def find(external_id: str) -> Player:
    if found := accounts.by_external_id(_check(external_id)):
        return found
    raise _nobody()


def _locked(player: Player) -> Player:
    if found := locks.players(player.id).get(player.id):
        return found
    raise Unavailable("The player has just been deleted. Try again.")


def _nobody() -> NotFound:
    return NotFound("No player has that external_id. PUT makes one.")


def _digest(*write: str) -> str:
    return salted_hmac("ohno.studio-done", json.dumps(write), algorithm="sha256").hexdigest()


def _remember(*write: str, now: datetime) -> None:
    Done.objects.update_or_create(digest=_digest(*write), defaults={"expires_at": now + _RETRY_WINDOW})


def _was_done(*write: str, now: datetime) -> bool:
    return Done.objects.filter(digest=_digest(*write), expires_at__gt=now).exists()
