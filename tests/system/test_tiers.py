"""Every test is in a pass, and CI runs every pass."""

import re

import pytest

from tests import tiers
from tests.support.services import ROOT


def test_ci_runs_every_pass_in_its_tier() -> None:
    quick, full = (ROOT / ".ci/run").read_text().split("\nif [[ $full ]]; then\n")
    full += (ROOT / ".ci/versions").read_text()
    a_pass = r"(?m)^(?!\s*#).*?\b(?:tests|tests_on_postgres|ci-pass) ([a-z-]+)"

    assert set(re.findall(a_pass, quick.replace("; ", "\n"))) == set(tiers.QUICK_PASSES)
    assert set(re.findall(a_pass, full.replace("; ", "\n"))) == set(tiers.FULL_PASSES)


@pytest.mark.parametrize(
    ("markers", "passes"),
    [
        ([], {"sqlite"}),
        (["both_databases"], {"sqlite", "deployment"}),
        (["postgres", "once"], {"deployment"}),
        (["postgres", "pgbouncer"], {"full-postgres"}),
        (["full"], {"full-sqlite"}),
        (["browser"], {"full-browser"}),
        (["browser", "main_story"], {"sqlite"}),
    ],
)
def test_the_markers_of_a_system_test_choose_its_passes(
    request: pytest.FixtureRequest, markers: list[str], passes: set[str]
) -> None:
    for marker in markers:
        request.node.add_marker(marker)

    assert tiers.passes_of(request.node) == passes
