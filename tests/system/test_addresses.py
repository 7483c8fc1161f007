"""Addresses of Redis, mail servers and clients, as hosts and proxies give them."""

from datetime import timedelta
from urllib.parse import quote

import pytest
from django.contrib.sessions.models import Session
from kombu import Connection
from kombu.exceptions import OperationalError

from ohno_service.base import network, redis_client
from ohno_service.base.db import sql
from ohno_service.config import environment
from ohno_service.flows import retention
from tests.support.fakes import write_certificate
from tests.support.services import Redis, free_port


@pytest.mark.postgres
def test_celery_checks_the_certificate_of_redis_and_takes_any_option(tmp_path):
    certificate, port, server = write_certificate(tmp_path / "redis.pem"), free_port(), Redis()
    tls = [
        "--tls-port",
        port,
        "--tls-cert-file",
        certificate,
        "--tls-key-file",
        certificate,
        "--tls-auth-clients",
        "no",
    ]
    server.command += map(str, tls)

    def database(query):
        with Connection(
            redis_client.broker_url(f"rediss://127.0.0.1:{port}?db=3&health_check_interval=10{query}")
        ) as broker:
            return broker.ensure_connection(max_retries=0).default_channel.client.client_info()["db"]

    with server:
        assert database(f"&ssl_ca_certs={certificate}") == 3
        with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
            database("")


@pytest.mark.parametrize(("port", "from_the_start"), [(465, True), (587, False)])
def test_smtps_speaks_tls_as_its_port_does(monkeypatch, port, from_the_start):
    monkeypatch.setenv("EMAIL_URL", f"smtps://mail.example.com:{port}")
    told = environment.email()
    assert (told.get("EMAIL_USE_SSL", False), told["EMAIL_USE_TLS"]) == (from_the_start, not from_the_start)


@pytest.mark.parametrize("password", ["ab/cd+e", "12/cd", "12#cd", "ab?cd"])
def test_a_mail_password_that_breaks_its_url_is_refused_with_the_way_to_write_it(monkeypatch, password):
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://me@example.com:{password}@mail.example.com:587")
    with pytest.raises(environment.WrongSetting, match="write / as %2F") as refusal:
        environment.email()
    assert password not in str(refusal.value)

    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://me@example.com:{quote(password, safe='+')}@mail.example.com:587")
    told = environment.email()
    assert (told["EMAIL_HOST"], told["EMAIL_HOST_USER"]) == ("mail.example.com", "me@example.com")
    assert told["EMAIL_HOST_PASSWORD"] == password


@pytest.mark.parametrize(("sent", "plain"), [("192.0.2.7:51234", "192.0.2.7"), ("[2001:db8::7]:443", "2001:db8::7")])
def test_a_port_after_a_forwarded_address_is_left_out(settings, sent, plain):
    settings.TRUSTED_PROXIES = 1
    assert network.client_address("10.0.0.1", sent) == network.client_address("10.0.0.1", plain)


def test_expired_staff_sessions_are_cleared(db, clock):
    for name, days in (("old", -1), ("live", 1)):
        Session.objects.create(session_key=name, expire_date=clock.now + timedelta(days=days))
    retention.sweep(now=clock.now)
    assert [each.session_key for each in Session.objects.all()] == ["live"]


def test_a_database_url_may_name_several_hosts(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://ohno:pw@one,two:5433/ohno?sslmode=require")
    told = environment.database()
    assert (told["HOST"], told["PORT"], told["OPTIONS"]["target_session_attrs"]) == ("one,two", ",5433", "read-write")


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "postgres://ohno:hunter2@one:x,two/ohno"),
        ("DATABASE_URL", "postgres://ohno:hunter2@one/ohno?pgbouncer=true"),
        ("REDIS_URL", "redis://:hunter2@one/0?family=6"),
        ("REDIS_URL", "redis://:hunter2@one/0?ssl_cert_reqs=required"),
    ],
)
def test_a_url_that_would_fail_later_is_refused_at_the_start(monkeypatch, name, url):
    monkeypatch.setenv(name, url)
    with pytest.raises(environment.WrongSetting, match=f"^{name} (?!.*hunter2)"):
        (environment.database if name == "DATABASE_URL" else environment.redis_url)()


@pytest.mark.postgres
def test_a_connection_has_our_timeouts(db):
    asked = "SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout')"
    assert sql.run(sql.database(), asked, []) == [("5s", "1min")]


def test_hsts_reaches_subdomains_only_when_asked(settings, api):
    settings.SECURE_HSTS_SECONDS = 60
    assert api.send("GET", "/healthz").headers["Strict-Transport-Security"] == "max-age=60"
    settings.SECURE_HSTS_INCLUDE_SUBDOMAINS = settings.SECURE_HSTS_PRELOAD = True
    assert api.send("GET", "/healthz").headers["Strict-Transport-Security"] == "max-age=60; includeSubDomains; preload"
