"""The players whom a studio's server knows by ids of its own."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from secrets import choice
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac

from ohno_service.base import limits, text
from ohno_service.base.errors import Forbidden, InvalidInput, NotFound, Unauthenticated, Unavailable
from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from ohno_service.base.reasons import Reason
from ohno_service.base.unset import UNSET, Unset
from ohno_service.flows import erase, rechecks, settings, sign_in
from ohno_service.studio.models import Done, KeyUse, ServerKey
from ohno_service.studio.services import keys
from ohno_service.updates import change_records
from players import contact, locales
from players.accounts.models import Player
from players.accounts.selectors import accounts, actors, profiles
from players.accounts.selectors.profiles import Me
from players.accounts.services import devices, guests, locks
from players.accounts.services.devices import SignedIn
from players.accounts.services.profiles import Changes
from players.names import word_lists
from players.sign_in.models import Identity

MAX_ID_LENGTH = 255
MAX_APP_DATA_BYTES = 4096
_RETRY_WINDOW = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class StudioPlayer:
    """A player whom the studio knows by an id of its own."""

    player: Me
    """The player, as they see themselves."""
    external_id: str
    """The studio's id."""
    is_parent: bool
    """Whether the studio has vouched for them."""


def get(external_id: str, *, now: datetime) -> StudioPlayer:
    player = _find(external_id)
    return StudioPlayer(profiles.private(player, now=now), external_id, player.vouched)


def put(
    key: ServerKey,
    external_id: str,
    changes: Changes,
    is_parent: bool | Unset,
    app_data: dict[str, Any] | Unset,
    *,
    now: datetime,
) -> StudioPlayer:
    """Create the player with this external id if there is none, and set the given fields. A refusal changes nothing."""
    if is_parent is True and changes.birth_year is not UNSET and contact.is_young(changes.birth_year, now=now):
        raise InvalidInput("is_parent vouches for an adult, and birth_year is a child's.", field="is_parent")
    with transaction.atomic():
        player = _locked(_find_or_make(external_id, changes, now))
        settings.update(player.id, _without_old_name(external_id, changes), now=now)
        if is_parent is not UNSET and is_parent != player.vouched:
            _vouch(locks.player(player.id), is_parent, now)
            keys.audit(key, "vouch" if is_parent else "stop_vouching", player_id=player.id, now=now)
        if app_data is not UNSET:
            check_object(app_data, "app_data", MAX_APP_DATA_BYTES)
            Player.objects.filter(id=player.id).update(app_data=app_data)
        after = get(external_id, now=now)
        if repr(after.player) != repr(profiles.private(player, now=now)):  # With ==, 1 would equal True.
            change_records.write_for_each(change_records.Kind.ME, Player.objects.filter(id=player.id), "id", now=now)
        return after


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
    owner, token = _find(external_id), (guest_token or "").strip()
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
    language = "en" if changes.language is UNSET else locales.read_language(changes.language)
    given = changes.display_name
    name = choice(word_lists.of(language)) if given is UNSET else text.clean_name(given)
    try:
        with transaction.atomic():
            return guests.new_player(name, now=now, language=language, external_id=external_id)
    except IntegrityError:  # The same request, sent twice at once.
        return _find(external_id)


def _without_old_name(external_id: str, changes: Changes) -> Changes:
    """Leave out a name that the studio gave last time too, so that it does not undo one that the player has chosen."""
    if changes.display_name is UNSET:
        return changes
    digest = _digest("name", external_id, text.clean_name(changes.display_name))
    identity = Identity.objects.filter(provider=accounts.STUDIO, subject=external_id)
    is_new = identity.exclude(name_digest=digest).update(name_digest=digest)
    return changes if is_new else replace(changes, display_name=UNSET)


def _vouch(player: Player, vouched: bool, now: datetime) -> None:
    was_minor = contact.is_minor(player, now=now)
    player.vouched = vouched
    if vouched:
        player.latest_birth_year = None  # As when an adult confirms an address.
    player.save(update_fields=["vouched", "latest_birth_year"])
    if was_minor != contact.is_minor(player, now=now):
        rechecks.apply(player.id, now=now)
        for fact in (Fact.PROFILE_CHANGED, Fact.READER_CHANGED):
            followups.note(fact, player.id, now=now)


def check_object(value: object, name: str, most_bytes: int) -> int:
    """Return the size of a JSON object in bytes. Refuse one that is too large, too deep or cannot be stored."""

    def check(part: object, depth: int) -> None:
        if depth > limits.JSON_DEPTH:
            raise InvalidInput(f"{name} is nested more than {limits.JSON_DEPTH} levels deep.", field=name)
        if isinstance(part, str):
            text.storable(part, name)
        elif isinstance(part, float) and not math.isfinite(part):
            raise InvalidInput(f"{name} holds a number that JSON cannot carry.", field=name)
        elif isinstance(part, list | dict):
            for each in [*part, *part.values()] if isinstance(part, dict) else part:
                check(each, depth + 1)

    if not isinstance(value, dict):
        raise InvalidInput(f"{name} must be a JSON object, in curly brackets.", field=name)
    check(value, 0)
    if (size := len(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())) > most_bytes:
        raise InvalidInput(f"{name} may have at most {most_bytes} bytes of JSON, and this has {size}.", field=name)
    return size


def _check(external_id: str) -> str:
    if not (external_id.strip() and len(external_id) <= MAX_ID_LENGTH and external_id.isprintable()):
        raise InvalidInput(f"external_id has 1 to {MAX_ID_LENGTH} printable characters.", field="external_id")
    if "\N{REPLACEMENT CHARACTER}" in external_id:  # Two ids in another encoding would otherwise be one player.
        raise InvalidInput("external_id must be percent-encoded as UTF-8.", field="external_id")
    return external_id


def _find(external_id: str) -> Player:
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
