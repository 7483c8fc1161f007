"""The background calls to Apple that exchange a grant for a token, and revoke it when its account is deleted."""

import logging
from datetime import datetime, timedelta
from uuid import UUID

import httpx
import jwt
from django.conf import settings
from django.db.models import F

from ohno_service.base import encryption
from ohno_service.base.jobs import sweeps, wake
from ohno_service.base.jobs.due import Due
from players.notifications.models import Outcome
from players.notifications.transports import http
from players.notifications.transports.parcel import NotSent
from players.sign_in.models import AppleGrant, Provider

logger = logging.getLogger(__name__)

JOB = "send_apple_grants"
BATCH_SIZE = 10
FIRST_WAIT = timedelta(seconds=30)
MAX_TRIES = 15  # The waits double, so about eleven days.

DUE = Due("players_applegrant", "due_at")


def note_grant(
    account_id: UUID, client_id: str, authorization_code: str, *, redirect_uri: str = "", now: datetime
) -> None:
    grant = {
        "client_id": client_id,
        "authorization_code": encryption.encrypt(authorization_code.encode()),
        "redirect_uri": redirect_uri,
    }
    AppleGrant.objects.create(account_id=account_id, due_at=now, **grant)
    wake.after_commit(jobs=[JOB])


def call_due(*, now: datetime) -> int:
    if not DUE.exists(now):
        return 0
    due = AppleGrant.objects.filter(due_at__lte=now).order_by("due_at")

    def call(grant_id: UUID) -> None:
        grant = due.filter(id=grant_id).first()
        # The claim is also the back-off: a call that fails, or a worker that dies, has nothing to record.
        if grant and due.filter(id=grant.id).update(due_at=now + FIRST_WAIT * 2**grant.tries, tries=F("tries") + 1):
            try:
                _step(grant, now)
            except NotSent as why:
                logger.warning("Apple grant %s, try %s of %s: %s", grant.id, grant.tries + 1, MAX_TRIES, why.detail)
                if grant.tries + 1 >= MAX_TRIES:
                    grant.delete()

    name = "call Apple about grant"
    return sweeps.each(name, sweeps.due(name, due, BATCH_SIZE, now=now), call, now=now)


def _step(grant: AppleGrant, now: datetime) -> None:
    row = AppleGrant.objects.filter(id=grant.id)
    if not grant.refresh_token:
        back_to = {"redirect_uri": grant.redirect_uri} if grant.redirect_uri else {}
        code = encryption.decrypt(grant.authorization_code).decode()
        reply = _call(grant, "token", now, grant_type="authorization_code", code=code, **back_to)
        if token := http.field(reply, "refresh_token"):
            row.update(
                authorization_code="", refresh_token=encryption.encrypt(str(token).encode()), due_at=now, tries=0
            )
        else:
            logger.warning("Apple gave no token for grant %s, so it cannot be revoked", grant.id)
            row.delete()
    elif grant.account_id is None:
        _call(
            grant,
            "revoke",
            now,
            token=encryption.decrypt(grant.refresh_token).decode(),
            token_type_hint="refresh_token",
        )
        row.delete()
    else:
        # If the account has been deleted meanwhile, the row stays due.
        row.filter(account__isnull=False).update(due_at=None)


def _call(grant: AppleGrant, action: str, now: datetime, **form: str) -> httpx.Response:
    """Call one of Apple's auth endpoints for a grant, and return the reply or raise NotSent.

    A grant that Apple no longer knows is not a failure, because trying again would not help.
    """
    apple = settings.SIGN_IN_PROVIDERS.get(Provider.APPLE)
    if apple is None:
        raise NotSent(Outcome.RETRY, "Sign in with Apple is not set up")
    claims = {"iss": apple["team_id"], "sub": grant.client_id, "aud": apple["url"], "iat": now}
    secret = jwt.encode({**claims, "exp": now + timedelta(hours=1)}, apple["key"], "ES256", {"kid": apple["key_id"]})
    reply = http.post(
        f"{apple['url']}/auth/{action}", data={"client_id": grant.client_id, "client_secret": secret, **form}
    )
    if not reply.is_success and (reason := http.field(reply, "error")) != "invalid_grant":
        raise http.failure(reply, reason, now=now)
    return reply
