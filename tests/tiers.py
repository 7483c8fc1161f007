"""Which passes of CI run each test. A test's folder and markers decide that, and never its name.

`.ci/run` runs the quick passes, and `.ci/run --full` runs all of them. `pytest --ci-pass NAME` runs one.
"""

import pytest

QUICK_PASSES = ("postgres", "deployment", "sqlite", "library")
FULL_PASSES = ("full-postgres", "full-sqlite", "full-browser", "full-clients", "newest-python")
POSTGRES_PASSES = ("postgres", "deployment", "full-postgres")

# The quick passes install none of the programs that these markers stand for.
FULL_ONLY = {"full", "compose", "deploy", "engines", "pgbouncer"}
# Tests in these folders start their own servers or use no database, so the database of the pass makes no difference.
ONCE_FOLDERS = {"bots", "browser", "engine", "system"}


def is_a_twin(item: pytest.Item) -> bool:
    """Return whether this test tells on GraphQL a story that is also told on REST."""
    return hasattr(item, "callspec") and item.callspec.params.get("api") == "graphql"


def passes_of(item: pytest.Item) -> set[str]:
    """Return the passes that run this test. There is always one at least."""
    markers, folder = {marker.name for marker in item.iter_markers()}, item.path.parent.name
    is_twin = is_a_twin(item) and "always" not in markers
    is_side_story = "browser" in markers and not markers & {"always", "main_story"}
    is_quick = not (is_twin or is_side_story or markers & FULL_ONLY)
    quick_on_postgres = "deployment" if folder in ("system", "upgrade") else "postgres"
    on_postgres = quick_on_postgres if is_quick else "full-postgres"

    if folder == "clients":
        return {"library" if is_quick else "full-clients"}
    # An upgrade test that is marked `once` brings its own database or needs none. Running it here evens out the lanes.
    if "postgres" in markers or (folder == "upgrade" and "once" in markers):
        return {on_postgres}

    runs_once = "once" in markers or (folder in ONCE_FOLDERS and "both_databases" not in markers)
    passes = set() if runs_once else {on_postgres}
    if is_twin:
        # One run checks the twin on SQLite, and its feature on the newest Python.
        passes.add("newest-python")
    elif is_quick and (runs_once or "both_databases" in markers):
        passes.add("sqlite")
    else:
        passes.add("full-browser" if markers & {"browser", "engines"} else "full-sqlite")
    if folder == "api" and "slow" not in markers:
        # The framework glue is what a new Python is most likely to break.
        passes.add("newest-python")
    return passes
