"""Changing an account's email address."""

from datetime import datetime
from uuid import UUID

from django.db import IntegrityError, transaction

from ohno_service.base.errors import Forbidden, InvalidInput
from ohno_service.base.reasons import Reason
from players import contact
from players.accounts.models import Account
from players.accounts.selectors import accounts
from players.accounts.selectors.accounts import AccountView
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices, locks
from players.sign_in import codes
from players.sign_in.codes import CodeSent
from players.sign_in.models import EmailCode, Purpose


def start_change(actor: Actor, email: str, *, now: datetime, language: str) -> CodeSent:
    _current(actor)
    return codes.start(email, Purpose.CHANGE, actor.account_id, address=actor.address, now=now, language=language)


def confirm_change(actor: Actor, email: str, code: str, *, now: datetime, language: str) -> AccountView:
    """Check the mailed code, and move the account to the new email address.

    Only someone who has proved that an address is theirs learns that it is taken.
    """
    _current(actor)
    proof = codes.check(email, code, Purpose.CHANGE, address=actor.address, now=now)
    if proof.asked_by_id != actor.account_id:
        raise codes.wrong_code()
    try:
        with transaction.atomic():
            locks.player(actor.player_id)
            codes.use_up(proof)
            if (old := _current(actor)) != proof.email:
                replace(actor.account_id, old, proof.email, devices.server_key_of(actor), now=now, language=language)
    except IntegrityError:
        raise InvalidInput(
            "Another account has that address. Sign in to it and delete it first.",
            reason=Reason.EMAIL_TAKEN,
            field="email",
        ) from None
    return accounts.account(actor, now=now)


def replace(
    account_id: UUID, old: str | None, new: str | None, server_key: UUID | None, *, now: datetime, language: str
) -> None:
    """Give an account an address that has been proved, or none, and tell the old one. Call it with the adult locked."""
    Account.objects.filter(id=account_id).update(email=new, email_server_key=server_key)
    if old:
        EmailCode.objects.filter(email=old).delete()
        codes.queue(old, Purpose.CHANGED, account_id, now=now, language=language)


def _current(actor: Actor) -> str:
    contact.require_adult(actor)
    if email := Account.objects.filter(id=actor.account_id).values_list("email", flat=True).first():
        return email
    raise Forbidden("You have no address to change. Sign in by email to add one.", reason=Reason.NEEDS_EMAIL)
