"""Caddy and nginx with the files of deploy/. Only addresses and paths differ from an operator's."""

import socket

from tests.support.fakes import write_certificate
from tests.support.services import ROOT, Process, clean_environment, free_port

DEPLOY = ROOT / "deploy"


class Proxy(Process):
    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0 and self.certificate.exists()


class Caddy(Proxy):
    """For a loopback address it makes a certificate with an authority of its own."""

    def __init__(self, folder, port, upstreams, last_slash="", patience="30s"):
        self.port, self.certificate = port, folder / "caddy/pki/authorities/local/root.crt"
        self._issued = folder / "caddy/certificates/local/127.0.0.1/127.0.0.1.crt"
        here = f"admin off\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {free_port()}\nhttps_port {port}"
        ours = (DEPLOY / "Caddyfile").read_text().replace("lb_try_duration 30s", f"lb_try_duration {patience}")
        (folder / "Caddyfile").write_text(ours.replace("{", f"{{\n{here}", 1))
        settings = {"OHNO_PUBLIC_URL": f"https://127.0.0.1:{port}{last_slash}"}
        settings |= {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
        environment = clean_environment(OHNO_UPSTREAMS=" ".join(f"127.0.0.1:{each}" for each in upstreams), **settings)
        super().__init__(["caddy", "run", "--config", folder / "Caddyfile"], env=environment)

    def is_ready(self):
        return super().is_ready() and self._issued.exists()


class Nginx(Proxy):
    def __init__(self, folder, port, upstreams, mistakes=None, limits="events {}"):
        self.port, self.certificate = port, write_certificate(folder / "site.pem")
        site = (DEPLOY / "nginx.conf").read_text()
        for theirs, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{upstreams[0]}",
            "127.0.0.1:8001": f"127.0.0.1:{upstreams[1]}",
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443 ": f"listen 127.0.0.1:{port} ",
            "/etc/letsencrypt/live/play.example.com/fullchain.pem": str(self.certificate),
            "/etc/letsencrypt/live/play.example.com/privkey.pem": str(self.certificate),
            **(mistakes or {}),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        whole = f"daemon off; master_process off; pid {folder}/pid; {limits} http {{ {scratch}\n{site} }}"
        (folder / "nginx.conf").write_text(whole)
        super().__init__(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"])
