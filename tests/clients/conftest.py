"""The example clients, against a real server. Only `make clients` runs them, and a missing tool fails."""

import os
import shutil

import pytest

from tests.clients.programs import run
from tests.clients.proxy import Proxy
from tests.support.services import ROOT, Server

collect_ignore_glob = [] if os.environ.get("OHNO_TEST_CLIENTS") else ["test_*.py"]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(OHNO_DATA_DIR=tmp_path_factory.mktemp("data"), OHNO_SANDBOX=1, OHNO_RATE_LIMITS="off") as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def proxy(server):
    with Proxy(server.url) as running:
        yield running


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    """A copy to build in, so that the checkout stays clean."""
    copy = tmp_path_factory.mktemp("checkout")
    built = shutil.ignore_patterns("node_modules", "dist", "generated", "target")
    for folder in ("examples", "docs"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=built)
    return copy / "examples"


@pytest.fixture(scope="session")
def typescript(examples):
    for command in (["ci", "--no-audit", "--no-fund", "--ignore-scripts"], ["run", "build"]):
        run("npm", *command, cwd=examples / "typescript")
    return examples / "typescript"
