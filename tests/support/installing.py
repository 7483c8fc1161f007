"""Installing the service outside the checkout, as it is shipped."""

import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.support.services import ROOT, clean_environment

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def a_wheel(folder):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def a_git_url(folder):
    """Of the working tree as it is now, less what git ignores."""
    git = ["git", "--git-dir", folder / "ohno.git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    run(*git, "init", "--bare")
    run(*git, "--work-tree", ROOT, "add", "--all", cwd=ROOT)
    run(*git, "--work-tree", ROOT, "commit", "--message", "Test")
    return f"git+file://{folder}/ohno.git"


def install(source, folder):
    """Install into a new environment in this folder, and return its `ohno` command. Run that in `folder / "empty"`."""
    # A new environment that borrows this one's libraries, but not its link to the checkout.
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    (libraries,) = (folder / "venv").glob("lib/*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = folder / "venv/bin/python"
    run(python, *PIP[1:], "install", *OFFLINE, "--ignore-installed", source(folder), env=clean_environment())
    (empty := folder / "empty").mkdir()
    where = run(python, "-c", "import games; print(games.__file__)", cwd=empty, env=clean_environment())
    assert Path(where).is_relative_to(libraries)
    return [folder / "venv/bin/ohno"]
