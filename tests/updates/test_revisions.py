"""The manual's rule for a client that keeps games from updates and other replies."""

from datetime import timedelta

from tests.support.clock import when
from tests.support.tables import USUAL, ask, play, start


def kept(stored, given):
    """Replace the stored game unless its revision is higher."""
    return stored if stored["revision"] > given["revision"] else given


def test_the_rule_keeps_a_pause_as_it_starts_and_ends_and_ignores_a_late_reply(ann, bob, clock):
    hours = {name: f"{clock.now + timedelta(hours=ahead):%H:00}" for name, ahead in (("start", 2), ("end", 5))}
    for each in (ann, bob):
        each.update_me(quiet_hours=hours, time_zone="UTC")
    game = start(ann, bob, deck=USUAL, turn_seconds=86_400)
    late, stored = ann.get_game(game), play(ann, game, ask(1, "fox"))["game"]
    revision, pause = stored["revision"], stored["next_pause"]

    for edge, paused_until in (("start", pause["end"]), ("end", None)):
        clock.jump(seconds=(when(pause[edge]) - clock.now).total_seconds())
        stored = kept(kept(stored, ann.get_game(game)), late)

        assert stored == ann.get_game(game)
        assert (stored["revision"], stored["paused_until"]) == (revision, paused_until)
