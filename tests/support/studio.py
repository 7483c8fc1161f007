"""A fake studio server, which calls the server API and receives webhooks on loopback."""

import json
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from django.utils import timezone

from ohno_service.studio.services import feed, keys, sending
from tests.support.clients import OverHttp, Person, Refused
from tests.support.clock import follow_up
from tests.support.services import OHNO


def command_at(server, *words):
    """Run `ohno` with a real server's settings."""
    done = subprocess.run([*OHNO, *words], env=server._options["env"], check=True, capture_output=True, text=True)
    return done.stdout.strip()


def prepare_review(server):
    """Set two links and `app_config` on a real server, and return a reviewer's code."""
    script = """from django.utils.timezone import now
from ohno_service.flows import store_review
links = {"privacy": "https://example.com/privacy", "support": "https://example.com/help"}
ServiceState.objects.update_or_create(id=1, defaults={"links": links, "app_config": {"shop": True}})
print(store_review.create(now=now())[1])"""
    return command_at(server, "shell", "--verbosity=0", "--command", script)


class Studio(Person):
    @classmethod
    def with_new_key(cls, name="shop"):
        return cls("rest", token=keys.create(name, now=timezone.now())[1])

    @classmethod
    def at(cls, server):
        return cls("rest", OverHttp(server.url), command_at(server, "server_key", "shop"))

    def call(self, method, path, body=None, headers=None):
        reply = self.send(method, f"/api/v1/server{path}", body, headers)
        found = json.loads(reply.content) if reply.content else None
        if reply.status_code >= 400:
            assert reply.headers["Content-Type"] == "application/problem+json"
            raise Refused(found["code"], found["detail"], reply.status_code)
        return found

    def put(self, external_id, **fields):
        return self.call("PUT", f"/players/{external_id}", fields)

    def user(self, api, external_id, **fields):
        """Return one of the studio's players, signed in on this API."""
        self.put(external_id, **fields)
        return api.signed_in(self.call("POST", f"/players/{external_id}/tokens"))

    def events(self, kind=""):
        found, page = [], {"next": ""}
        while page["next"] is not None:
            page = self.call("GET", f"/events?limit=200&cursor={page['next']}")
            found += page["items"]
        return [each for each in found if each["type"].startswith(kind)]

    def hook(self, receiver, **more):
        return self.call("POST", "/webhooks", {"url": receiver.url, **more})


def deliver():
    """Run the background work of events until nothing is due."""
    while follow_up() + feed.publish(now=timezone.now()) + sending.send_due(now=timezone.now()):
        pass


class Receiver:
    """A fake webhook receiver, which answers with each of `replies` in turn and then with 204.

    A reply is a status, or a function that takes the request handler.
    """

    def __init__(self, trust=None):
        self.got, self.replies, self.released = [], [], threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                receiver.got.append((body, {name.lower(): value for name, value in self.headers.items()}))
                reply = receiver.replies.pop(0) if receiver.replies else 204
                with suppress(OSError):
                    reply(self) if callable(reply) else self.answer(reply)

            do_GET = do_POST

            def answer(self, status, headers=None):
                self.send_response(status)
                for name, value in (headers or {}).items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if trust:
            self._server.socket = trust.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/hook"

    @property
    def events(self):
        return [json.loads(body) for body, _ in self.got]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()
