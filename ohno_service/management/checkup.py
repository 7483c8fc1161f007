"""The checks of `ohno doctor`. None of them changes anything, or sends a message."""

import smtplib
from collections.abc import Iterator
from datetime import datetime

import psycopg
from django.conf import settings
from django.core import mail
from django.db import DatabaseError, connection

from ohno_service import telemetry
from ohno_service.base import encryption, redis_client
from ohno_service.base.db import sql
from ohno_service.base.models import ServiceState
from ohno_service.config import environment
from ohno_service.dashboard import advice, health, report_mail, words
from ohno_service.management import public_address, rotation, slips, startup
from ohno_service.management.findings import Finding, Verdict
from ohno_service.studio import findings as studio_checks
from ohno_service.upgrades import schema
from ohno_service.web import themes
from players.accounts.models import Account
from players.notifications.channels import Channel
from players.notifications.delivery import readiness


def findings(*, now: datetime) -> Iterator[Finding]:
    yield (database := _database())
    yield from slips.of_the_disk()
    yield _redis()
    if database.verdict is Verdict.OK:
        yield from slips.of_the_database(now=now)
        yield from _work(health.read(now=now))
        yield from _keys_and_staff()
        yield from (Finding(Verdict.NOTE, "Server keys", text) for text in studio_checks.findings(now))
    yield from slips.of_a_public_service()
    yield from map(_channel, Channel)
    yield from _theme()
    yield from (Finding(Verdict.FIX, "Telemetry", text) for text in telemetry.missing())
    if environment.text("OHNO_PUBLIC_URL"):
        faults = [Finding(Verdict.FIX, "Address", fault) for fault in public_address.faults()]
        yield from faults or [Finding(Verdict.OK, "Address", "It serves requests, event streams and WebSockets.")]
    if not settings.HTTPS:
        yield Finding(Verdict.NOTE, "Address", "Beyond this machine, set OHNO_PUBLIC_URL to an https:// address.")


def _theme() -> Iterator[Finding]:
    try:
        themes.check()
    except environment.WrongSetting as error:
        yield Finding(Verdict.FIX, "Theme", str(error))


def _database() -> Finding:
    embedded = connection.vendor == "sqlite"
    try:
        if not embedded:  # The pool would hide why it cannot connect.
            psycopg.connect(**connection.get_connection_params()).close()
        behind = schema.count_pending()
    except schema.DatabaseIsNewer as error:
        return Finding(Verdict.FIX, "Database", str(error))
    except (psycopg.Error, DatabaseError) as error:
        setting = "OHNO_DATA_DIR" if embedded else "DATABASE_URL"
        return Finding(Verdict.FIX, "Database", f"Check {setting}: {str(error).splitlines()[0]}")
    if not sql.takes_writes():
        return Finding(Verdict.FIX, "Database", "It is read-only. Promote it, or point DATABASE_URL at the primary.")
    if behind:
        return Finding(Verdict.FIX, "Database", f"Migrations to apply: {behind}. Run `ohno migrate`.")
    return Finding(Verdict.OK, "Database", f"{connection.display_name} answers, and is up to date.")


def _redis() -> Finding:
    if not settings.REDIS_URL:
        return Finding(Verdict.NOTE, "Redis", "Not used, so run one process only. For more, set REDIS_URL.")
    if redis_client.attempt(lambda client: client.ping()):
        return Finding(Verdict.OK, "Redis", "It answers.")
    return Finding(Verdict.FIX, "Redis", advice.NO_REDIS)


def _work(found: health.Health) -> Iterator[Finding]:
    start = "`ohno worker`" if settings.REDIS_URL else "`ohno serve`"
    if found.disk_is_full:
        yield Finding(Verdict.NOTE, "Workers", "The clocks stand still while the disk is full.")
        return
    if found.sweep_is_late:
        yield Finding(Verdict.FIX, "Workers", f"None has swept the clocks in the last minute. Start {start}.")
    else:
        yield Finding(Verdict.OK, "Workers", "The clocks are being swept.")
    if found.stuck_games:
        yield Finding(Verdict.FIX, "Games", f"Stuck: {found.stuck_games}. Search the log for 'Could not advance'.")
    elif found.games_are_late:
        yield Finding(Verdict.FIX, "Games", f"Overdue by {words.span(found.oldest_due_game)}. Start or add a worker.")
    else:
        yield Finding(Verdict.OK, "Games", "None is overdue.")
    if found.failing_rows:
        yield Finding(Verdict.FIX, "Tasks", f"Failing rows: {found.failing_rows}. The dashboard lists them.")
    for channel in found.alerts_held_up_by:
        yield Finding(Verdict.FIX, "Alerts", advice.for_channel(channel))
    if found.alerts_need_a_worker:
        text = f"One has waited {words.span(found.oldest_unsent)}. Check that a worker takes the send queue."
        yield Finding(Verdict.FIX, "Alerts", text)
    for channel, count in found.failures.items():
        if count:
            text = f"Failing deliveries: {count}. The dashboard's Deliveries page says why."
            yield Finding(Verdict.NOTE, words.CHANNELS[channel], text)
    if found.webhook_failing:
        text = f"One has failed for {words.span(found.webhook_failing)}. The dashboard's Studio page has its answers."
        yield Finding(Verdict.FIX, "Webhooks", text)


def _keys_and_staff() -> Iterator[Finding]:
    if left := rotation.count_under_other_keys():
        text = f"Values encrypted with another key: {left}. Put it in OHNO_OLD_SECRET_KEYS, and run `ohno reseal`."
        yield Finding(Verdict.FIX, "Secret key", text)
    if ServiceState.objects.exclude(key_digest__in=["", *map(startup.key_digest, encryption.secret_keys())]).exists():
        text = "It differs from that of the last process to start. Set one OHNO_SECRET_KEY on every machine."
        yield Finding(Verdict.FIX, "Secret key", text)
    if not Account.objects.filter(username__isnull=False, is_staff=True, is_active=True).exists():
        yield Finding(Verdict.NOTE, "Staff", "Nobody can open the dashboard. Run `ohno staff --role admin`.")
    elif not report_mail.readers().exists():
        yield Finding(Verdict.NOTE, "Staff", "Nobody is mailed child-safety reports. Ask for that in the dashboard.")


def _channel(channel: Channel) -> Finding:
    check, topic = readiness.check(channel), words.CHANNELS[channel]
    if channel is Channel.EMAIL and check.sends:
        try:
            with mail.get_connection():
                pass
        except (OSError, smtplib.SMTPException) as error:
            text = f"The server of EMAIL_URL cannot be used ({type(error).__name__}). Check its host, port and login."
            return Finding(Verdict.FIX, topic, text)
    if check.advice:
        needed = settings.HTTPS and channel is Channel.EMAIL and not settings.SANDBOX
        return Finding(Verdict.FIX if needed else Verdict.NOTE, topic, check.advice)
    return Finding(Verdict.OK, topic, "Its server answers." if channel is Channel.EMAIL else "Set up, but not tried.")
