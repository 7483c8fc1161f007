"""The options of a new game, with their defaults and checks."""

from dataclasses import dataclass, field, replace
from random import SystemRandom

from django.conf import settings

from games.engine import cards, deal, packs
from games.engine.cards import Card
from games.engine.events import BotLevel
from games.engine.rules import MAX_SEATS, MIN_SEATS, Rules, newest_version
from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason
from ohno_service.base.unset import UNSET, Unset

DEFAULT_TURN_SECONDS = 86400
MAX_TURN_SECONDS = 30 * 86400


@dataclass(frozen=True, slots=True)
class Setup:
    seats: int
    turn_seconds: int | Unset | None = UNSET
    bots: tuple[BotLevel, ...] = ()
    rules: Rules = field(default_factory=Rules)
    auto_start: bool = True
    deck: tuple[Card, ...] | None = None
    tie_break_deck: tuple[Card, ...] | None = None
    invite: tuple[str, ...] = ()

    @property
    def pack(self) -> tuple[Card, ...]:
        """The cards of the game, if every seat is filled."""
        return packs.pack(self.seats, self.rules, newest_version())


def check(setup: Setup) -> None:
    if not MIN_SEATS <= setup.seats <= MAX_SEATS:
        raise InvalidInput(f"seats must be from {MIN_SEATS} to {MAX_SEATS}.", reason=Reason.SEATS_WRONG, field="seats")
    if len(setup.bots) >= setup.seats:
        raise InvalidInput(
            "seats counts the bots too, and must leave a seat for you.", reason=Reason.SEATS_WRONG, field="bots"
        )
    if len(setup.invite) > setup.seats - 1 - len(setup.bots):
        raise InvalidInput(
            "invite lists more players than there are free seats.", reason=Reason.SEATS_WRONG, field="invite"
        )
    seconds = turn_seconds(setup)
    if seconds is not None and not settings.MIN_TURN_SECONDS <= seconds <= MAX_TURN_SECONDS:
        raise InvalidInput(
            f"turn_seconds must be from {settings.MIN_TURN_SECONDS} to {MAX_TURN_SECONDS} (30 days), or null.",
            field="turn_seconds",
        )
    _check_deck("deck", setup.deck, setup.pack)
    _check_deck("tie_break_deck", setup.tie_break_deck, cards.PACK)


def _check_deck(name: str, deck: tuple[Card, ...] | None, pack: tuple[Card, ...]) -> None:
    if deck is None:
        return
    if not settings.SANDBOX:
        raise InvalidInput(f"{name} can be chosen only on a sandbox server.", reason=Reason.SANDBOX_ONLY)
    if cards.in_order(deck) != pack:
        first, *_, last, _ = dict.fromkeys(pack)
        wanted = f"{cards.COPIES} of each kind from {first} to {last}, and {pack.count(Card.OH_NO)} OH_NO"
        raise InvalidInput(f"{name} must hold the {len(pack)} cards: {wanted}.", field=name)


def turn_seconds(setup: Setup) -> int | None:
    """Return the turn's time limit, or None for no clock.

    One person against bots keeps nobody waiting, so such a game has no clock by default.
    """
    if setup.turn_seconds is not UNSET:
        return setup.turn_seconds or None  # 0 is for an app that cannot send null.
    return None if len(setup.bots) == setup.seats - 1 else DEFAULT_TURN_SECONDS


def chosen_shuffle(setup: Setup) -> deal.Shuffle | None:
    if setup.deck is None and setup.tie_break_deck is None:
        return None
    fair = deal.shuffle(SystemRandom(), setup.pack)
    return replace(fair, deck=setup.deck or fair.deck, tie_break_deck=setup.tie_break_deck or fair.tie_break_deck)
