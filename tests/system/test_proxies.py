"""Playing over HTTPS through each proxy, and what `ohno doctor` says of one that is set up wrongly."""

import asyncio
import json
import re
import shutil
import ssl
import subprocess
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import islice

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.protocol import State

from ohno_service.api.http import connection_limits
from ohno_service.management import public_address
from tests.support.clients import OverHttp, Person
from tests.support.services import OHNO, ROOT, Server, clean_environment, free_port, wait_for
from tests.support.streams import follow
from tests.support.tables import USUAL, ask, play, play_out, start
from tests.system.proxies import Caddy, Nginx

pytestmark = [pytest.mark.deploy, pytest.mark.once]
KEY = "a secret key for the proxy tests"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """One of the two web processes that the files name. The other is down, as during an upgrade."""
    port = free_port()
    settings = {
        "OHNO_DATA_DIR": tmp_path_factory.mktemp("data"),
        "OHNO_PUBLIC_URL": f"https://127.0.0.1:{port}",
        "OHNO_TRUSTED_PROXIES": 1,
        "OHNO_SECRET_KEY": KEY,
        "OHNO_SANDBOX": 1,
        "OHNO_LIMIT_CLIENT_REQUESTS": 10_000,
    }
    with Server(**settings) as server:
        server.settings, server.public_url = settings, settings["OHNO_PUBLIC_URL"]
        server.ports = port, [free_port(), server.port]
        yield server


@pytest.mark.parametrize("kind", [partial(Caddy, last_slash="/"), pytest.param(Nginx, marks=pytest.mark.slow)])
def test_a_game_is_played_over_https_with_a_socket_and_an_event_stream(service, kind, tmp_path):
    with kind(tmp_path, *service.ports) as proxy:
        api = Person("rest", OverHttp(service.public_url, ssl.create_default_context(cafile=proxy.certificate)))
        ann, bob = api.guest("Ann"), api.guest("Bob").using("graphql")
        game = start(ann, bob, deck=USUAL)

        with follow(bob, game, after=game["version"]) as socket, follow(ann, game, after=game["version"]) as events:
            action = play(ann, game, ask(1, "fox"))["action"]
            assert [each["action"] for stream in (socket, events) for each in islice(stream, 1)] == [action] * 2
        assert play_out([ann, bob], game)["status"] == "FINISHED"
        for path in ("/", "/admin/login/", "/api/v1/meta"):
            reply = api.send("GET", path)
            assert (reply.status_code, reply.headers["Strict-Transport-Security"]) == (200, "max-age=31536000")

        environment = clean_environment(**service.settings, SSL_CERT_FILE=proxy.certificate)
        said = subprocess.run([*OHNO, "doctor"], env=environment, capture_output=True, text=True).stdout
        assert "ok    Address" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mistakes", "words"),
    [
        ({"proxy_set_header Host $http_host;": ""}, "does not pass on Host"),
        ({"proxy_set_header X-Forwarded-Proto $scheme;": ""}, "X-Forwarded-Proto"),
        ({"proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;": ""}, "choose their own address"),
        ({"$proxy_add_x_forwarded_for": '"$proxy_add_x_forwarded_for, 10.0.0.1"'}, "OHNO_TRUSTED_PROXIES=2"),
        ({"proxy_set_header Upgrade $http_upgrade;": ""}, "no WebSocket"),
        ({"proxy_pass": "proxy_ignore_headers X-Accel-Buffering; proxy_pass"}, "holds event streams back"),
        ({"proxy_pass": 'proxy_set_header Authorization ""; proxy_pass'}, "drops Authorization"),
        ({"proxy_pass http://ohno;": "return 502;"}, "gives 502"),
    ],
)
def test_the_doctor_names_each_mistake_of_a_proxy(service, settings, monkeypatch, tmp_path, mistakes, words):
    settings.PUBLIC_URL, settings.HTTPS, settings.SECRET_KEY = service.public_url, True, KEY
    with Nginx(tmp_path, *service.ports, mistakes) as proxy:
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.certificate))
        (fault,) = public_address.faults()

    assert words in fault


def test_the_doctor_says_when_the_certificate_is_not_trusted_or_nothing_answers(service, settings, tmp_path):
    settings.PUBLIC_URL, settings.HTTPS = service.public_url, True
    with Nginx(tmp_path, *service.ports):
        assert "CERTIFICATE_VERIFY_FAILED" in next(public_address.faults())

    assert "does not answer" in next(public_address.faults())
    assert httpx.get(f"{service.url}/api/proxy-check", trust_env=False).status_code == 401


@pytest.mark.parametrize("kind", [partial(Caddy, patience="0.1s"), Nginx])
def test_with_the_service_down_a_proxy_logs_no_code_and_no_key(kind, tmp_path):
    with kind(tmp_path, port := free_port(), [free_port(), free_port()]) as proxy:
        api = Person(
            "rest", OverHttp(f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=proxy.certificate))
        )
        secret = {"Idempotency-Key": "SECRETKEY", "Referer": "https://example.com/join/SECRETCODE"}

        assert api.send("POST", "/join/SECRETCODE?SECRETQUERY", headers=secret).status_code in (502, 503)

        if isinstance(proxy, Caddy):
            wait_for(lambda: "http.log.error" in proxy.log)
        assert "SECRET" not in proxy.log


def debians_limits(folder, *, raised):
    """Return the limits of Debian's nginx.conf, before or after the documented command."""
    path = shutil.copy("/etc/nginx/nginx.conf", folder / "debian.conf")
    if raised:
        (command,) = re.findall(r"^(sed .*) /etc/nginx/nginx.conf$", (ROOT / "docs/deploying.md").read_text(), re.M)
        for _ in range(2):  # Running it twice does no harm.
            subprocess.run(f"{command} {path}", shell=True, check=True)
    text = path.read_text()
    return " ".join([*re.findall(r"^worker_rlimit_nofile.*", text, re.M), re.search(r"^events {[^}]*}", text, re.M)[0]])


@pytest.mark.slow
@pytest.mark.parametrize("raised", [False, True])
def test_nginx_holds_a_thousand_sockets_only_after_the_documented_step(service, tmp_path, raised):
    token = Person("rest", OverHttp(service.url)).guest().token
    connection_limits.take_hard_limit()

    async def hold(trust):
        async with AsyncExitStack() as stack:
            sockets = []
            with suppress(WebSocketException, OSError):
                while len(sockets) < 1000:
                    address = f"wss{service.public_url.removeprefix('https')}/graphql"
                    opened = connect(address, ssl=trust, subprotocols=["graphql-transport-ws"], proxy=None)
                    sockets.append(await stack.enter_async_context(opened))
                    hello = {"type": "connection_init", "payload": {"authorization": f"Bearer {token}"}}
                    await sockets[-1].send(json.dumps(hello))
                    await sockets[-1].recv()
            return sum(each.state is State.OPEN for each in sockets)

    with Nginx(tmp_path, *service.ports, limits=debians_limits(tmp_path, raised=raised)) as proxy:
        held = asyncio.run(hold(ssl.create_default_context(cafile=proxy.certificate)))

    assert held == 1000 if raised else 300 < held <= 384
