"""The gateway's own work: turning requests away under load, and CORS."""

import asyncio
import threading

import httpx
import pytest
from django.http import HttpResponse

from ohno_service.api.accounts import rest as accounts
from ohno_service.api.http import gateway
from tests.support.clients import Person

pytestmark = pytest.mark.once


def client():
    return httpx.AsyncClient(transport=httpx.ASGITransport(gateway.handle), base_url="http://testserver")


def test_past_the_queues_limit_the_answer_is_503_with_retry_after_and_then_it_recovers(settings, monkeypatch):
    settings.MAX_PENDING_REQUESTS, held = 3, threading.Event()
    monkeypatch.setattr(accounts.meta, "meta", lambda now: held.wait() and HttpResponse())

    async def flood():
        async with client() as http:
            waiting = [asyncio.create_task(http.get("/api/v1/meta")) for _ in range(10)]
            while sum(task.done() for task in waiting) < 7:
                await asyncio.sleep(0.01)
            alive, graphql = await http.get("/healthz"), await http.post("/graphql", json={"query": "{ __typename }"})
            held.set()
            return await asyncio.gather(*waiting), alive, graphql, await http.get("/api/v1/meta")

    replies, alive, graphql, after = asyncio.run(flood())

    assert (
        sorted((r.status_code, r.headers.get("Retry-After")) for r in replies) == [(200, None)] * 3 + [(503, "2")] * 7
    )
    assert (graphql.status_code, graphql.json()["errors"][0]["extensions"]["code"]) == (503, "UNAVAILABLE")
    assert (alive.status_code, after.status_code) == (200, 200)


def test_threads_take_no_more_work_while_the_event_loop_is_behind(settings, monkeypatch):
    started, held, too_many = [], threading.Event(), threading.Event()

    def meta(now):
        started.append(now)
        if len(started) > settings.API_THREADS:
            too_many.set()
        return held.wait() and HttpResponse()

    monkeypatch.setattr(accounts.meta, "meta", meta)

    async def flood():
        async with client() as http:
            waiting = [asyncio.create_task(http.get("/api/v1/meta")) for _ in range(2 * settings.API_THREADS)]
            while len(started) < settings.API_THREADS:
                await asyncio.sleep(0.01)
            held.set()
            return too_many.wait(0.3), await asyncio.gather(*waiting)  # The wait holds up the loop.

    ran_ahead, replies = asyncio.run(flood())

    assert not ran_ahead
    assert {reply.status_code for reply in replies} == {200}


@pytest.mark.parametrize(("origin", "allowed"), [("https://app.example.com", True), ("https://example.org", False)])
def test_only_listed_origins_may_call_from_a_browser(settings, origin, allowed):
    settings.CORS_ORIGINS = ["https://app.example.com"]

    async def ask():
        async with client() as http:
            before = await http.options("/graphql", headers={"Origin": origin, "Access-Control-Request-Method": "POST"})
            return before, await http.get("/api/v1/me", headers={"Origin": origin})

    before, refusal = asyncio.run(ask())

    assert (before.status_code, refusal.status_code) == (204, 401)
    for reply in (before, refusal):
        assert reply.headers.get("Access-Control-Allow-Origin") == (origin if allowed else None)
    assert not allowed or "Idempotency-Key" in before.headers["Access-Control-Allow-Headers"]


def test_the_stories_meet_the_gateway_which_checks_no_host_while_pages_do(db, settings):
    """The API builds no link from `Host` and reads no cookie, and a probe calls it by its address."""
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["play.example.com"], True
    api, foreign = Person("rest"), {"Host": "other.example.org"}

    reply = api.send("GET", "/api/v1/meta", headers=foreign)

    assert (reply.status_code, "X-Request-Id" in reply.headers) == (200, True)
    assert api.send("GET", "/", headers=foreign).status_code == 400
