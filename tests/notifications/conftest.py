"""Fixtures that start a fake and point the settings at it."""

from contextlib import ExitStack
from uuid import uuid4

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from players.notifications.transports import apns as apns_transport
from players.notifications.transports import fcm as fcm_transport
from players.notifications.transports import http
from tests.support import fakes
from tests.support.fakes import Reply


@pytest.fixture(autouse=True)
def no_real_service(settings):
    """Whatever the environment says, a channel is off until a fixture gives it a fake."""
    settings.FCM_ACCOUNT_KEY = settings.APNS_KEY = {}
    settings.EXPO = settings.SANDBOX = False
    settings.WEB_PUSH_HOSTS = []


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return fakes.write_certificate(tmp_path_factory.mktemp("tls") / "fake.pem")


@pytest.fixture(scope="session")
def rsa_key():
    return rsa.generate_private_key(65537, 2048)


@pytest.fixture
def serve(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("no_proxy", "*")
    http.close_connections()
    with ExitStack() as stack:
        yield lambda answer, **options: stack.enter_context(fakes.Service(certificate, answer, **options))
        http.close_connections()


@pytest.fixture
def fcm(serve, settings, rsa_key):
    service = serve(lambda request: Reply(200, {"name": "projects/ohno/messages/1"}))
    service.oauth = serve(lambda request: Reply(200, {"access_token": "granted", "expires_in": 3599}))
    settings.FCM_URL = service.url
    settings.FCM_ACCOUNT_KEY = {
        "project_id": "ohno",
        "client_email": "push@example.com",
        "private_key": fakes.pem(rsa_key),
        "token_uri": f"{service.oauth.url}/token",
    }
    fcm_transport.access_token.forget()
    return service


@pytest.fixture
def apns(serve, settings):
    service = serve(lambda request: Reply(200, headers={"apns-id": request.headers["apns-id"]}), http2=True)
    service.key = ec.generate_private_key(ec.SECP256R1())
    settings.APNS_URL, settings.APNS_DEVELOPMENT_URL = service.url, f"{service.url}/development"
    key = fakes.pem(service.key)
    settings.APNS_KEY = {"private_key": key, "key_id": "KEY", "team_id": "TEAM", "topic": "com.example.ohno"}
    apns_transport.provider_token.forget()
    return service


@pytest.fixture
def expo(serve, settings):
    def answer(request):
        if request.path == "/--/api/v2/push/getReceipts":
            return Reply(200, {"data": {each: service.receipt for each in request.json["ids"] if service.receipt}})
        service.pushes += request.json
        return Reply(200, {"data": [{"status": "ok", "id": str(uuid4())} for _ in request.json]})

    service = serve(answer)
    service.pushes, service.receipt = [], {"status": "ok"}
    settings.EXPO, settings.EXPO_URL = True, service.url
    return service


@pytest.fixture
def web_push(serve, settings):
    service = serve(lambda request: Reply(201))
    settings.WEB_PUSH, settings.WEB_PUSH_HOSTS = True, [service.host]
    return service


@pytest.fixture
def smtp(settings):
    server = fakes.MailServer()
    server.controller.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = fakes.HOST, server.port
    settings.EMAIL_HOST_USER, settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = "", False, False
    yield server
    server.controller.stop()
