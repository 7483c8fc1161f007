"""Crashes, retries, slow services and several workers."""

import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection, connections

from ohno_service.base.errors import InvalidInput, NotFound
from ohno_service.base.jobs.outbox import LEASE
from players.notifications.channels import Channel
from players.notifications.delivery import dispatch, outbox, reports
from players.notifications.models import Delivery, Outcome, PushAddress
from players.notifications.transports.parcel import NotSent
from tests.notifications.people import NOON, TOKEN, Person, later, outcomes, work
from tests.support.fakes import Reply

pytestmark = pytest.mark.django_db


def at_once(*jobs):
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_a_crash_between_send_and_record_loses_nothing(expo):
    def die_on_recording(execute, sql, *rest):
        if expo.pushes and sql.startswith("UPDATE") and "finished_at" in sql:
            raise SystemExit
        return execute(sql, *rest)

    Person.new().register().tell()
    with pytest.raises(SystemExit), connection.execute_wrapper(die_on_recording):
        work()
    work(later(minutes=2))
    assert len(expo.pushes) == 1

    work(NOON + LEASE)
    assert outcomes() == ["INTERRUPTED", "SENT"]
    assert expo.pushes[0] == expo.pushes[1]


def test_a_worker_that_has_lost_its_lease_cannot_undo_the_next_ones_work(expo):
    Person.new().register().tell()
    dispatch.fan_out(now=NOON)
    [stale] = outbox.claim(Channel.EXPO, 1, now=NOON)
    work(NOON + LEASE)
    outbox.record_not_sent(stale, NotSent(Outcome.RETRY), now=NOON)
    assert (Delivery.objects.get().status, Delivery.objects.get().due_at) == ("SENT", None)


def test_a_row_that_raises_waits_and_jams_nothing(expo, caplog):
    ann = Person.new().register()
    troubled, _ = (ann.tell(game=uuid4()) for _ in range(2))

    def is_current(notification):
        if notification.id == troubled.id:
            raise RuntimeError(TOKEN)
        return True

    work(is_current=is_current)
    assert len(expo.pushes) == 1
    assert "RuntimeError" in caplog.text and TOKEN not in caplog.text
    work(later(minutes=1))
    assert len(expo.pushes) == 2


def test_a_delivery_that_keeps_failing_is_given_up_counted_and_can_be_resent(expo):
    expo.replies += [Reply(500)] * outbox.MAX_TRIES
    Person.new().register().tell()
    assert reports.oldest_unsent(now=NOON) == NOON
    work()
    assert (reports.oldest_unsent(now=later(hours=1)), reports.failures(since=NOON)[Channel.EXPO]) == (NOON, 1)
    while due_at := Delivery.objects.get().due_at:
        work(due_at)
    assert outcomes() == ["RETRY"] * (outbox.MAX_TRIES - 1) + ["GAVE_UP"]
    assert reports.oldest_unsent(now=later(days=5)) is None
    assert reports.failures(since=NOON) == dict.fromkeys(Channel, 0) | {Channel.EXPO: 1}

    outbox.resend(Delivery.objects.get().id, now=later(days=5))
    work(later(days=5))
    assert outcomes()[-2:] == ["RESENT", "SENT"]


def test_a_delivery_in_a_workers_hands_or_an_unknown_one_cannot_be_resent():
    Person.new().register().tell()
    dispatch.fan_out(now=NOON)
    [delivery] = outbox.claim(Channel.EXPO, 1, now=NOON)
    with pytest.raises(InvalidInput, match="right now"):
        outbox.resend(delivery.id, now=NOON)
    with pytest.raises(NotFound):
        outbox.resend(uuid4(), now=NOON)


def test_an_alert_that_has_waited_for_days_is_not_sent(expo):
    Person.new().register().tell()
    dispatch.fan_out(now=NOON)
    work(later(days=4))
    assert outcomes() == ["TOO_OLD"]


@pytest.mark.django_db(transaction=True)
def test_one_stuck_send_holds_up_neither_the_others_nor_a_write(expo):
    ann, others, usual = Person.new().register(), 14, expo.answer
    rest_arrived, first, seen = threading.Event(), threading.Lock(), []

    def answer(request):
        if first.acquire(blocking=False):
            seen.append(rest_arrived.wait(8))
            seen.extend(at_once(lambda: Delivery.objects.update(receipt_id="")))
        reply = usual(request)
        if len(expo.pushes) == others:
            rest_arrived.set()
        return reply

    expo.answer = answer
    for _ in range(others + 1):
        ann.tell(game=uuid4())
    work()
    assert seen == [True, others + 1]
    assert outcomes() == ["SENT"] * (others + 1)


@pytest.mark.django_db(transaction=True)
def test_several_workers_send_each_alert_once(expo):
    ann = Person.new().register()
    told = [ann.tell("GAME_STARTED", "YOUR_TURN", game=uuid4()) for _ in range(20)]
    at_once(work, work, work)
    assert sorted(push["data"]["notification_id"] for push in expo.pushes) == sorted(str(row.id) for row in told)
    assert Delivery.objects.count() == 40


@pytest.mark.django_db(transaction=True)
def test_accounts_that_register_one_token_at_once_leave_it_with_one_of_them():
    people = [Person.new() for _ in range(4)]
    for _ in range(3):
        at_once(*(person.register for person in people))
        assert PushAddress.objects.all().delete()[0] == 1


def test_fanning_out_costs_no_more_queries_for_more_players(django_assert_max_num_queries):
    for number in range(10):
        Person.new().register(token=f"ExpoPushToken[{number}]").tell()
    with django_assert_max_num_queries(10):
        assert dispatch.fan_out(now=NOON) == 10
