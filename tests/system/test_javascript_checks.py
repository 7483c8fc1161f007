"""`make lint-js` finds faults in new files, and leaves the exempt ones alone."""

import subprocess

import pytest

from tests.support.services import ROOT

pytestmark = [pytest.mark.once, pytest.mark.node, pytest.mark.git, pytest.mark.slow]

OLD = "ohno_service/web/static/web/ui.js"
TYPED = """import { old } from "./ui.js";

/** @param {number} count */
export const twice = (count) => old(count * 2);
"""


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("new.js", TYPED, None),
        ("new.js", TYPED.replace("{number}", "{string}"), "error TS"),
        ("new.js", TYPED.replace("/** @param {number} count */\n", ""), "implicitly has an 'any' type"),
        ("new.test.js", "debugger;\n", "noDebugger"),
    ],
)
def test_a_new_file_is_linted_and_type_checked(tmp_path, name, text, fault):
    subprocess.run(["make", ".ci/javascript/node_modules"], cwd=ROOT, check=True, capture_output=True)
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    (tmp_path / OLD).parent.mkdir(parents=True)
    (tmp_path / OLD).write_text("export function old(x){debugger;return x==1}")
    (tmp_path / OLD).with_name(name).write_text(text)
    (tmp_path / "other.js").write_text("export const one = 1;\n")

    done = subprocess.run(["node", ROOT / ".ci/javascript/check.js", tmp_path], capture_output=True, text=True)

    assert (done.returncode, (fault or "0 faults") in done.stdout) == (bool(fault), True), done.stdout
