"""The compose overlay and the systemd units, read by their own tools."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import load_command_class

from tests.support.services import ROOT, clean_environment
from tests.system.proxies import DEPLOY

pytestmark = pytest.mark.once


def compose(**settings):
    command = [
        "docker-compose",
        "-f",
        "docker-compose.yml",
        "-f",
        "deploy/compose.https.yml",
        "config",
        "--format",
        "json",
    ]
    return subprocess.run(command, cwd=ROOT, env=clean_environment(**settings), capture_output=True, text=True)


@pytest.mark.compose
def test_the_overlay_needs_a_password_and_mounts_the_key_files_that_are_named(tmp_path):
    given = {"OHNO_PUBLIC_URL": "https://play.example.com", "OHNO_APNS_KEY_FILE": tmp_path / "key.p8"}
    assert "POSTGRES_PASSWORD" in compose(**given).stderr

    whole = json.loads(compose(**given, POSTGRES_PASSWORD="p@ss/word").stdout)

    services = whole["services"]
    assert whole["secrets"]["apns"]["file"] == str(tmp_path / "key.p8")
    assert services["postgres"]["environment"]["POSTGRES_HOST_AUTH_METHOD"] == "scram-sha-256"
    assert services["caddy"]["volumes"][0]["source"] == str(DEPLOY / "Caddyfile")
    for name in ("web", "worker"):
        told = services[name]["environment"]
        assert (told["OHNO_APNS_KEY_FILE"], told["OHNO_FCM_CREDENTIALS_FILE"]) == ("/run/secrets/apns", "")
        assert (told["PGPASSWORD"], "apns" in [each["source"] for each in services[name]["secrets"]]) == (
            "p@ss/word",
            True,
        )


@pytest.mark.deploy
@pytest.mark.parametrize(("name", "instance"), [("ohno-web@.service", "8000"), ("ohno-worker.service", "")])
def test_systemd_accepts_each_unit_and_ohno_accepts_its_command(tmp_path, name, instance):
    unit = (DEPLOY / "systemd" / name).read_text().replace("/opt/ohno/bin", str(Path(sys.executable).parent))
    (path := tmp_path / name.replace("@", f"@{instance}")).write_text(unit)

    checked = subprocess.run(["systemd-analyze", "verify", "--man=no", path], capture_output=True, text=True)

    assert (checked.returncode, [line for line in checked.stderr.splitlines() if "ohno" in line]) == (0, [])
    (line,) = [line for line in unit.splitlines() if line.startswith("ExecStart=")]
    _, command, *arguments = shlex.split(line.replace("%i", instance))
    assert load_command_class("ohno_service", command).create_parser("ohno", command).parse_args(arguments)


@pytest.mark.compose
def test_the_env_file_can_name_the_stores_and_a_dollar_is_kept_or_spoken_of(tmp_path):
    def read(line):
        files = f"COMPOSE_FILE=docker-compose.yml:{DEPLOY}/compose.https.yml"
        (tmp_path / ".env").write_text(f"{files}\nOHNO_PUBLIC_URL=https://a.example\nPOSTGRES_PASSWORD=p\n{line}\n")
        command = ["docker-compose", "config", "--format", "json"]
        done = subprocess.run(command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True)
        return json.loads(done.stdout.replace("$$", "$")), done.stderr

    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    whole, said = read("DATABASE_URL='postgres://me:pa$word@db/ohno'\nREDIS_URL=redis://cache/1")

    for name in ("web", "worker"):
        told = whole["services"][name]["environment"]
        assert (told["DATABASE_URL"], told["REDIS_URL"]) == ("postgres://me:pa$word@db/ohno", "redis://cache/1")
    assert (said, whole["networks"]["default"]["enable_ipv6"]) == ("", True)
    assert "word" in read("DATABASE_URL=postgres://me:pa$word@db/ohno")[1]
