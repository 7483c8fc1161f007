"""Setting up games and playing them, through either API."""

from collections import Counter
from random import Random

from games.engine.cards import PACK


def deck(*hands, pile=""):
    """Return a full pack that deals these hands and draws this pile first. Each hand must be complete."""
    dealt = [card for cards in zip(*(hand.upper().split() for hand in hands), strict=True) for card in cards]
    chosen = dealt + pile.upper().split()
    return chosen + [card.value for card in (Counter(PACK) - Counter(chosen)).elements()]


# Ann can get foxes and owls from Bob. Any other ask goes wild, and the pile starts with cards that nobody holds.
ANN = "fox fox owl bear frog lion oh_no"
BOB = "fox owl panda panda tiger zebra monkey"
USUAL = deck(ANN, BOB, pile="penguin giraffe elephant penguin giraffe elephant")


def ask(target_seat, card):
    return {"type": "ASK", "target_seat": target_seat, "card": card.upper()}


def start(host, *others, **setup):
    """Create a game, have the others join, and return it dealt, as the host sees it."""
    game = host.create_game(**{"seats": 1 + len(others) + len(setup.get("bots", ())), **setup})
    for other in others:
        other.join_game(invite_code=game["invite_code"])
    return host.get_game(game)


def play(person, game, move, **more):
    """Play a move against the game's current version."""
    return person.make_move(game, move=move, expected_version=person.get_game(game)["version"], **more)


def play_turn(person, game, random=None):
    """Play random legal moves until the turn passes."""
    random, game = random or Random(0), person.get_game(game)
    while game["my_turn"]:
        move = random.choice(game["legal_moves"])
        game = person.make_move(game, move=move, expected_version=game["version"])["game"]
    return game


def play_out(people, game, between=lambda: None, seed=0):
    """Play a game to its end. `between` is called after each round of turns, so that bots can move."""
    random = Random(seed)
    while (game := people[0].get_game(game))["status"] == "ACTIVE":
        for person in people:
            play_turn(person, game, random)
        between()
    return game


def actions(person, game, after=0):
    return person.list_actions(game, after=after)["items"]


def kinds(person):
    """Return the kinds of the entries in a person's inbox, oldest first."""
    return [entry["kind"] for entry in reversed(person.list_notifications(limit=200)["items"])]
