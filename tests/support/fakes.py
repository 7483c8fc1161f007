"""Fake push services and a fake mail server, which speak the real protocols on loopback."""

import base64
import ipaddress
import json
import os
import socket
import socketserver
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler

import h2.config
import h2.connection
import h2.events
import http_ece
from aiosmtpd.controller import Controller
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

HOST = "127.0.0.1"


def pem(key):
    form = serialization.PrivateFormat.PKCS8
    return key.private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption()).decode()


def b64(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def write_certificate(path):
    """Write one file that holds a key and its self-signed certificate."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "fake")])
    since, until = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, since, until)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(HOST))]), False)
    path.write_text(pem(key) + builder.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM).decode())
    return path


@dataclass
class Request:
    path: str
    headers: dict
    body: bytes = b""

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Reply:
    status: int = 200
    json: object = None
    headers: dict = field(default_factory=dict)

    @property
    def body(self):
        return b"" if self.json is None else json.dumps(self.json).encode()


class Service(socketserver.ThreadingTCPServer):
    """A fake HTTP service that records each request. It sends the queued `replies` first, then those of `answer`."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, certificate, answer, http2=False):
        super().__init__((HOST, 0), _Http2 if http2 else _Http1)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate)
        self.tls.set_alpn_protocols(["h2" if http2 else "http/1.1"])
        self.host = f"{HOST}:{self.server_address[1]}"
        self.url = f"https://{self.host}"
        self.answer, self.requests, self.replies = answer, [], []
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def finish_request(self, request, client_address):
        request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError), self.tls.wrap_socket(request, server_side=True) as secure:
            super().finish_request(secure, client_address)

    def reply_to(self, request):
        self.requests.append(request)
        return self.replies.pop(0) if self.replies else self.answer(request)

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Http1(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.reply_to(Request(self.path, headers, self.rfile.read(int(headers["content-length"]))))
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Content-Length": len(reply.body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *args):
        pass


class _Http2(socketserver.BaseRequestHandler):
    def handle(self):
        link = h2.connection.H2Connection(h2.config.H2Configuration(client_side=False, header_encoding="utf-8"))
        link.initiate_connection()
        streams = {}
        while data := self.request.recv(65536):
            for event in link.receive_data(data):
                if isinstance(event, h2.events.RequestReceived):
                    streams[event.stream_id] = Request(dict(event.headers)[":path"], dict(event.headers))
                elif isinstance(event, h2.events.DataReceived):
                    streams[event.stream_id].body += event.data
                    link.acknowledge_received_data(event.flow_controlled_length, event.stream_id)
                elif isinstance(event, h2.events.StreamEnded):
                    reply = self.server.reply_to(streams.pop(event.stream_id))
                    link.send_headers(event.stream_id, [(":status", str(reply.status)), *reply.headers.items()])
                    link.send_data(event.stream_id, reply.body, end_stream=True)
            self.request.sendall(link.data_to_send())


class Browser:
    """A fake browser, which holds the private keys of a Web Push subscription."""

    def __init__(self):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.keys = {"p256dh": b64(point), "auth": b64(self._auth)}

    def read(self, request):
        return json.loads(http_ece.decrypt(request.body, private_key=self._key, auth_secret=self._auth))


class MailServer:
    def __init__(self):
        self.envelopes, self.refusals = [], []
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        self.controller = Controller(self, hostname=HOST, port=self.port, server_hostname="fake")

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append(envelope)
        return "250 OK"
