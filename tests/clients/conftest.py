"""The client library and the examples, on a real server. `make clients` and CI run them, and a missing tool fails."""

import os
import shutil

import pytest

from tests.clients import natives
from tests.clients.apps import App
from tests.clients.programs import run
from tests.clients.proxy import Proxy
from tests.support.clients import OverHttp, Person
from tests.support.services import ROOT, Server


def pytest_ignore_collect(config: pytest.Config) -> bool | None:
    return None if os.environ.get("OHNO_TEST_CLIENTS") or config.getoption("--ci-pass") else True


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
    built = shutil.ignore_patterns("node_modules", "dist", "generated", "target", ".expo", ".build", "OhNoClient")
    for folder in ("examples", "docs"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=built)
    return copy / "examples"


@pytest.fixture(scope="session")
def typescript(examples):
    for command in (["ci", "--no-audit", "--no-fund", "--ignore-scripts"], ["run", "build"]):
        run("npm", *command, cwd=examples / "typescript")
    return examples / "typescript"


@pytest.fixture(scope="session")
def swift(examples):
    return natives.build_swift(examples / "swift")


@pytest.fixture(scope="session")
def kotlin(examples):
    return natives.build_kotlin(examples / "kotlin")


@pytest.fixture(params=["swift", "kotlin"])
def native(request):
    """The commands that were built in each of the two languages."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def tarball(examples):
    """Where `make sdk` would put it, beside the copy of the examples."""
    return run("make", "--silent", "sdk", f"DIST={examples.parent / 'dist'}", cwd=ROOT)[-1]


@pytest.fixture(scope="session")
def installed(tarball, tmp_path_factory):
    """An empty folder, in which the package has been installed."""
    folder = tmp_path_factory.mktemp("studio")
    run("npm", "install", "--no-audit", "--no-fund", tarball, cwd=folder)
    return folder


@pytest.fixture
def api(server):
    return Person("rest", OverHttp(server.url))


@pytest.fixture
def app(installed, proxy, tmp_path):
    """`app(ann)` is a running app on a device of its own, which has Ann's profile."""
    apps = []

    def app(*people, url=proxy.url, **options):
        apps.append(App(installed, tmp_path / f"device-{len(apps)}", url, people, options).start())
        return apps[-1]

    yield app
    for each in apps:
        each.kill()
    assert [each.errors for each in apps if each.errors] == []
