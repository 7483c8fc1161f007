"""Events that are posted to a receiver of our own, and checked with the `standardwebhooks` library."""

import base64
import ssl
import threading
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core import mail
from django.db import connection
from django.utils import timezone
from standardwebhooks import Webhook as Checker
from standardwebhooks import WebhookVerificationError

from ohno_service.base.jobs import outbox
from ohno_service.dashboard import webhook_mail
from ohno_service.flows import retention
from ohno_service.management import rotation
from ohno_service.staff.models import Staff
from ohno_service.studio.findings import findings
from ohno_service.studio.models import Event, Message, Webhook
from ohno_service.studio.services import addresses, feed, sending, transport
from tests.support.clients import refused
from tests.support.services import wait_for
from tests.support.studio import Receiver, Studio, deliver
from tests.support.tables import start


def results():
    return [result for each in Message.objects.order_by("created_at") for _, result in each.attempts]


def test_each_new_event_of_its_types_is_posted_signed_as_the_feed_has_it(studio, receiver, ann, bob):
    secret = studio.hook(receiver, types=[" Game.Finished", "player.created"])["secret"]

    ann.resign(start(ann, bob))
    deliver()

    ((body, headers),) = receiver.got
    assert [Checker(secret).verify(body, headers)] == studio.events("game.finished")
    assert (headers["webhook-id"], headers["content-type"]) == (receiver.events[0]["id"], "application/json")
    assert secret[6:] not in str([Webhook.objects.values(), studio.call("GET", "/webhooks")])


def test_adding_one_leaves_a_backlog_to_the_worker_and_is_sent_none_of_it(studio, receiver, ann, bob):
    ann.resign(start(ann, bob))
    waiting = Event.objects.filter(number=None).count()

    studio.hook(receiver)

    assert Event.objects.filter(number=None).count() >= waiting > 0
    later = start(ann, bob)
    deliver()
    assert [(each["type"], each["data"]["game_id"]) for each in receiver.events] == [("game.started", later["id"])]


def test_adding_and_deleting_can_be_sent_twice_and_a_deleted_webhook_is_not_retried(clock, api, studio, receiver):
    made = studio.hook(receiver)
    assert studio.hook(receiver) == made
    receiver.replies += [500]
    api.guest()
    deliver()

    for _ in range(2):
        studio.call("DELETE", f"/webhooks/{made['id']}")

    api.guest()
    clock.jump(days=2)
    deliver()
    assert (len(receiver.got), studio.call("GET", "/webhooks")) == (1, {"items": [], "next": None})
    retention.sweep(now=clock.now)
    assert (Message.objects.count(), Webhook.objects.count()) == (0, 0)
    with refused("NOT_FOUND"):
        studio.call("DELETE", f"/webhooks/{made['id']}")


def test_a_failing_event_is_retried_for_about_three_days_under_one_id(clock, api, studio, receiver):
    secret, began = studio.hook(receiver)["secret"], clock.now
    receiver.replies += [500] * 99
    api.guest()
    deliver()

    while due_at := Message.objects.get().due_at:
        clock.jump(due_at)
        deliver()
        Checker(secret).verify(*receiver.got[-1])

    assert timedelta(days=2.7) < clock.now - began < timedelta(days=3.5)
    assert len({(body, headers["webhook-id"]) for body, headers in receiver.got}) == 1
    assert (Message.objects.get().status, len(receiver.got)) == ("FAILED", sending.RETRIES.most)
    assert studio.call("GET", "/webhooks")["items"][0]["failing_since"]


def test_a_webhook_that_fails_for_over_a_week_is_turned_off_and_staff_are_told(clock, api, studio, receiver, admin):
    Staff.objects.update(report_email="staff@example.com")
    studio.hook(receiver)
    receiver.replies += [500] * 1000

    def fail_for_three_days():
        api.guest()
        deliver()
        while due_at := Message.objects.exclude(due_at=None).values_list("due_at", flat=True).first():
            clock.jump(due_at)
            deliver()
        webhook_mail.send_due(now=clock.now), webhook_mail.send_due(now=clock.now)
        return studio.call("GET", "/webhooks")["items"][0]["disabled"]

    assert not fail_for_three_days()
    clock.jump(days=2)
    assert fail_for_three_days()

    (told,), (finding,) = mail.outbox, findings(clock.now)
    assert told.to == ["staff@example.com"] and finding in told.body and "because it failed for" in finding


def test_retry_after_is_heeded_and_410_turns_it_off_until_it_is_added_again(clock, api, studio, receiver):
    studio.hook(receiver)
    receiver.replies += [lambda reply: reply.answer(429, {"Retry-After": "600"}), 410]
    api.guest()

    for minutes, posts in ((0, 1), (9, 1), (2, 2)):
        clock.jump(minutes=minutes)
        deliver()
        assert len(receiver.got) == posts

    api.guest()
    deliver()
    assert (len(receiver.got), studio.call("GET", "/webhooks")["items"][0]["disabled"]) == (2, True)
    assert studio.hook(receiver)["disabled"] is False
    newest = api.guest()
    deliver()
    assert receiver.events[2]["data"]["player_id"] == newest.id


def test_an_event_whose_worker_died_is_sent_when_its_lease_ends(clock, api, studio, receiver):
    studio.hook(receiver)
    api.guest()
    feed.publish(now=clock.now)
    outbox.lease(Message.objects.all(), 1, now=clock.now)
    deliver()
    assert receiver.got == []

    clock.jump(clock.now + outbox.LEASE)
    deliver()

    assert results() == ["A worker stopped before it recorded the result", "HTTP 204"]


def test_after_a_rotation_both_secrets_work_for_a_day(clock, api, studio, receiver):
    old = studio.hook(receiver)

    new, again = (studio.call("POST", f"/webhooks/{old['id']}/secret")["secret"] for _ in range(2))

    assert new == again != old["secret"]
    api.guest()
    deliver()
    assert Checker(old["secret"]).verify(*receiver.got[0]) == Checker(new).verify(*receiver.got[0])
    clock.jump(days=1, seconds=1)
    api.guest()
    deliver()
    assert Checker(new).verify(*receiver.got[1])
    with pytest.raises(WebhookVerificationError):
        Checker(old["secret"]).verify(*receiver.got[1])


def test_its_secrets_outlive_a_change_of_the_secret_key(api, studio, receiver, settings):
    old = studio.hook(receiver)
    new = studio.call("POST", f"/webhooks/{old['id']}/secret")
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "a new secret key, long enough", [settings.SECRET_KEY]

    assert rotation.encrypt_again() == 2

    settings.SECRET_KEY_FALLBACKS = []
    api.guest()
    deliver()
    assert all(Checker(each["secret"]).verify(*receiver.got[0]) for each in (old, new))


def test_the_signature_matches_the_published_vector():
    secret, at = base64.b64decode("MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"), datetime.fromtimestamp(1614265330, UTC)

    headers = transport.signed("msg_p5jXN8AQM9LWM0D4loKWxJek", b'{"test": 2432232314}', [secret], now=at)

    assert headers["webhook-signature"] == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


def test_a_reply_that_hangs_drips_redirects_or_floods_is_cut_short(receiver, monkeypatch):
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.5)

    def endless(start, piece, pause):
        def reply(handler):
            handler.wfile.write(start)
            while not receiver.released.wait(pause):
                handler.wfile.write(piece)

        return reply

    cases = [
        (endless(b"", b"", 1), "No answer in time"),
        (endless(b"HTTP/1.1 200 OK\r\nX: ", b"x", 0.02), "No answer in time"),
        (endless(b"HTTP/1.1 200 OK\r\nX: ", b"x" * 65536, 0), "The connection failed (RemoteProtocolError)"),
        (endless(b"HTTP/1.1 200 OK\r\n\r\n", b"x" * 65536, 0), "HTTP 200"),
        (lambda reply: reply.answer(307, {"Location": receiver.url}), "HTTP 307"),
    ]
    for reply, expected in cases:
        receiver.replies.append(reply)
        monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.5 if "in time" in expected else 15)
        assert transport.post(receiver.url, b"{}", {}, now=timezone.now()).words == expected
    assert len(receiver.got) == len(cases)


@pytest.mark.django_db(transaction=True)
def test_a_receiver_that_hangs_holds_up_no_other_not_even_for_later_events(receiver):
    studio = Studio.with_new_key()

    def work():
        sending.send_due(now=timezone.now())
        connection.close()

    with Receiver() as hanging:
        hanging.replies += [lambda reply: hanging.released.wait(60) and reply.answer(204)] * sending.SLOTS_EACH
        studio.hook(hanging), studio.hook(receiver)
        for number in range(10):
            studio.put(f"u{number}")
        feed.publish(now=timezone.now())
        (worker := threading.Thread(target=work)).start()
        wait_for(lambda: len(receiver.got) == 10 and len(hanging.got) == sending.SLOTS_EACH)

        studio.put("later")
        feed.publish(now=timezone.now())

        wait_for(lambda: len(receiver.got) == 11)
        assert (len(hanging.got), set(results())) == (sending.SLOTS_EACH, {"HTTP 204"})
        hanging.released.set()
        worker.join()
        assert len(hanging.got) == 11


@pytest.mark.once
def test_only_a_public_address_counts_as_public():
    private = """0.0.0.0 127.0.0.2 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 192.0.0.9 198.18.0.1 224.0.0.1
        240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%1 fec0::1 fd00::1 ff0e::1 ::ffff:127.0.0.1 ::ffff:100.64.0.1
        ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1:: 2001::1 2001:db8::1"""

    assert [each for each in private.split() if addresses.is_public(each)] == []
    assert all(map(addresses.is_public, ["93.184.216.34", "172.32.0.1", "2606:2800::1"]))


def test_an_address_that_is_not_https_and_public_is_refused_when_it_is_saved(studio, receiver, settings, dns):
    settings.WEBHOOK_PRIVATE_HOSTS, port = [], receiver.port
    dns["hooks.test"] = ["93.184.216.34", "127.0.0.1"]
    hosts = ["127.0.0.1", "[::ffff:127.0.0.1]", "LOCALHOST.", "app.localhost", "2130706433", "hooks.test"]
    cases = {
        **{f"https://{host}:{port}/": "public address" for host in hosts},
        receiver.url: "https://",
        "hooks.test/path": "https://",
        "https://": "https://",
        "https://a:b@hooks.test/": "password",
        "https://hooks.test:99999/": "port",
        "https://hooks..test/": "not a valid URL",
        "https://hooks.test/\n/x": "not a valid URL",
        f"https://hooks.test/{'x' * 2000}": "at most",
    }

    for url, words in cases.items():
        with refused("INVALID_INPUT", words):
            studio.call("POST", "/webhooks", {"url": url})

    assert (Webhook.objects.count(), receiver.got) == (0, [])


def test_an_address_is_checked_again_at_each_try(api, studio, receiver, settings, dns):
    studio.hook(receiver)
    studio.call("POST", "/webhooks", {"url": f"https://hooks.test:{receiver.port}/"})  # It has no record yet.
    settings.WEBHOOK_PRIVATE_HOSTS, dns["hooks.test"] = [], ["127.0.0.1"]

    api.guest()
    deliver()

    assert (results(), receiver.got) == (["The address is not public"] * 2, [])


def test_https_goes_to_the_checked_address_and_needs_a_certificate_for_the_name(settings, dns, tmp_path, monkeypatch):
    key, name, now = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=ours"), timezone.now()
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    named = unsigned.add_extension(x509.SubjectAlternativeName([x509.DNSName("hooks.test")]), critical=False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (file := tmp_path / "ours.pem").write_bytes(named.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    serving, trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    serving.load_cert_chain(file)
    trusting.load_verify_locations(file)
    monkeypatch.setattr(transport, "_trust", lambda: trusting)
    settings.WEBHOOK_PRIVATE_HOSTS = ["hooks.test", "other.test"]
    dns |= {host: ["127.0.0.1"] for host in settings.WEBHOOK_PRIVATE_HOSTS}

    with Receiver(serving) as receiver:
        told = [transport.post(f"https://{host}:{receiver.port}/", b"{}", {}, now=now).words for host in dns]

    assert told == ["HTTP 204", "The certificate is not valid"]
    assert [headers["host"] for _, headers in receiver.got] == [f"hooks.test:{receiver.port}"]
