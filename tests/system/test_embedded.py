"""`ohno` with no services: restarts, and settings that are wrong."""

import subprocess
from dataclasses import asdict

import pytest

from games.engine.rules import Rules
from ohno_service import __version__
from tests.support import simulated
from tests.support.clients import OverHttp, Person
from tests.support.services import OHNO, Server, clean_environment, is_alive, wait_for
from tests.support.streams import follow
from tests.support.tables import actions, kinds, play, play_out, start

pytestmark = pytest.mark.once


def test_games_tokens_and_deadlines_outlive_a_kill_and_sigterm_stops_it_cleanly(tmp_path):
    with Server(OHNO_DATA_DIR=tmp_path, OHNO_MIN_TURN_SECONDS=1) as server:
        api = Person("rest", OverHttp(server.url))
        ann, bob = api.guest("Ann"), api.guest("Bob").using("graphql")
        slow, quick = start(ann, bob), start(ann, bob, turn_seconds=2)
        key = (tmp_path / "secret_key").read_text()
        server.kill()

        server.start().wait()
        wait_for(lambda: "TURN_MISSED" in kinds(ann))
        assert actions(ann, quick, after=quick["version"])[0]["by"] == "TIMEOUT"
        assert ann.get_game(slow) == slow
        assert play_out([ann, bob], slow)["status"] == "FINISHED"
        assert (tmp_path / "secret_key").read_text() == key

        family = server.family()
        with follow(ann, slow, after=slow["version"]) as updates:
            next(updates)
            assert server.stop() == 0
        assert not any(map(is_alive, family))
        assert "Traceback" not in server.log
        assert "ERROR" not in server.log


@pytest.mark.slow
def test_a_restart_just_before_a_tie_break_gives_the_draws_that_were_committed_to(tmp_path):
    game = next(each for each in simulated.games(200) if is_a_plain_tie(each))
    record, result = game.record, game.steps[-1].state.result
    with Server(OHNO_DATA_DIR=tmp_path, OHNO_SANDBOX=1) as server:
        people = [Person("rest", OverHttp(server.url)).guest() for _ in range(record.seats)]
        table = start(*people, deck=record.deck, tie_break_deck=record.tie_break_deck)

        for number, (step, move) in enumerate(zip(game.steps, record.moves, strict=False), 1):
            if number == len(record.moves):
                server.kill()
                server.start().wait()
            ended = play(people[step.state.caller], table, asdict(move))["game"]

    assert ended["result"]["tie_break"] == [asdict(draw) for draw in result.tie_break]
    assert (ended["result"]["winner_seat"], ended["commitment"]) == (result.winner_seat, table["commitment"])


def is_a_plain_tie(game):
    return game.steps[-1].state.result.tie_break and game.record.rules == Rules() and not game.record.resignations


def ohno(*arguments, **settings):
    return subprocess.run([*OHNO, *arguments], env=clean_environment(**settings), capture_output=True, text=True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/ohno"),
        ("DATABASE_URL", "postgres://user:hunter2@127.0.0.1:port/ohno"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("EMAIL_URL", "pigeon://"),
        ("OHNO_PUBLIC_URL", "play.example.com"),
        ("OHNO_TRUSTED_PROXIES", "many"),
        ("OHNO_RATE_LIMITS", "perhaps"),
        ("OHNO_MIN_TURN_SECONDS", "0"),
        ("OHNO_SECRET_KEY", "hunter2"),
        ("OHNO_DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_wrong_setting_gives_one_line_that_names_it(tmp_path, name, value):
    result = ohno("serve", **{"OHNO_DATA_DIR": tmp_path, name: value})

    (line,) = result.stderr.splitlines()
    assert (result.returncode, name in line, "hunter2" in line) == (1, True, False)


def test_the_version_is_the_services_own():
    assert ohno("--version").stdout.strip() == __version__


def test_the_deployment_checks_pass_when_the_public_address_is_https(tmp_path):
    https = {"OHNO_DATA_DIR": tmp_path, "OHNO_PUBLIC_URL": "https://play.example.com"}
    result = ohno("check", "--deploy", "--fail-level", "WARNING", **https)

    assert result.returncode == 0, result.stderr
