"""Running `on_commit` work in tests whose transaction is rolled back and so never commits."""

from contextlib import nullcontext, suppress

from django.db import OperationalError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper


def run_hooks(connection):
    """Run the work that waits for a commit, if the only transactions that are open are the test's own."""
    if connection.in_atomic_block and all(block._from_testcase for block in connection.atomic_blocks):
        hooks, connection.run_on_commit = connection.run_on_commit, []
        for _, hook, robust in hooks:
            with suppress(OperationalError) if robust else nullcontext():  # Any other error should fail the test.
                hook()


def follow(monkeypatch):
    leave, on_commit = transaction.Atomic.__exit__, BaseDatabaseWrapper.on_commit

    def leave_and_run(block, *error):
        leave(block, *error)
        run_hooks(transaction.get_connection(block.using))

    def add_and_run(connection, hook, robust=False):
        on_commit(connection, hook, robust)
        run_hooks(connection)

    monkeypatch.setattr(transaction.Atomic, "__exit__", leave_and_run)
    monkeypatch.setattr(BaseDatabaseWrapper, "on_commit", add_and_run)
