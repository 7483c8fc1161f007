"""Running the example programs, and what each should print of the game that it played."""

import subprocess

from tests.support.clients import OverHttp, Person
from tests.support.services import clean_environment


def run(*command, cwd=None, **settings):
    result = subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=clean_environment(**settings))
    assert result.returncode == 0, result.stdout[-8000:] + result.stderr[-4000:]
    return result.stdout.splitlines()


def player_behind(proxy):
    return Person("rest", OverHttp(proxy.upstream), token=proxy.token)


def story(proxy, *, bot="BOT", picture=None):
    """From the server's own record. A client that meets later values has its own words for `bot` and `picture`."""
    player = player_behind(proxy)
    (game,) = player.list_games()["items"]
    assert game["status"] == "FINISHED"
    lines, shown = [], 0
    while shown < game["version"]:
        for action in player.list_actions(game, after=shown)["items"]:
            shown = action["number"]
            lines.append(f"Action {shown} by {bot if action['by'] == 'BOT' else action['by']}")
            lines.extend(WORDS[event["kind"]].format(**event) for event in action["events"] if event["kind"] in WORDS)
    return [
        *lines,
        f"Pictures: {', '.join(picture or seat['picture'] for seat in game['seats'])}",
        f"Seat {game['result']['winner_seat']} wins. Scores: {', '.join(map(str, game['result']['scores']))}",
    ]


WORDS = {"ASKED": "Seat {seat} asks seat {target_seat} for {card}", "SET_LAID": "Seat {seat} lays down {card}"}
