"""The memory aid: what one seat knows for certain about every other hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.bots import ledger
from games.engine.cards import COPIES, Card
from games.engine.events import Event
from games.engine.moves import Move, MoveType
from games.engine.views import View


@dataclass(frozen=True, slots=True)
class KnownHand:
    """What you can know for certain about another hand, from your own cards and what you saw happen."""

    seat: int
    """Whose hand."""
    holds: tuple[Card, ...]
    """Cards that it certainly holds, once for each copy. It may hold more of the same."""
    lacks: tuple[Card, ...]
    """Cards of which it certainly holds none. Kinds that are laid as sets, or are not in the pack, are left out."""
    unknown_count: int
    """How many of its cards are not in `holds`."""


def known_hands(view: View, seen: Sequence[Event]) -> tuple[KnownHand, ...]:
    """Return what this seat knows for certain about each other hand, in seat order."""
    hands = ledger.read(view, seen)
    others = [seat for seat in range(len(hands)) if seat != view.seat]
    while _deduce(view, hands, others):
        pass
    laid = {each.card for sets in view.sets for each in sets}
    in_play = [card for card in dict.fromkeys(view.pack) if card not in laid]
    return tuple(_describe(seat, hands[seat], in_play) for seat in others)


def sure_asks(view: View, hands: Sequence[KnownHand]) -> list[Move]:
    """Return the legal asks that are certain to succeed."""
    return _asks_among(view, {(hand.seat, card) for hand in hands for card in hand.holds})


def sure_misses(view: View, hands: Sequence[KnownHand]) -> list[Move]:
    """Return the legal asks that are certain to get "Go Wild"."""
    return _asks_among(view, {(hand.seat, card) for hand in hands for card in hand.lacks})


def _asks_among(view: View, pairs: set[tuple[int, Card]]) -> list[Move]:
    return [move for move in view.legal_moves if move.type is MoveType.ASK and (move.target_seat, move.card) in pairs]


def _deduce(view: View, hands: list[ledger.Notes], others: list[int]) -> bool:
    """Count cards until one more is located, note it in `hands`, and return whether one was."""
    unplaced = ledger.unplaced(view, hands)
    for card, copies in unplaced.items():
        for seat in others:
            # A fourth copy would have made a set.
            if not copies or (card is not Card.OH_NO and hands[seat].known[card] == COPIES - 1):
                hands[seat].rule_out(card)
        room = {seat: sum(card not in ruled_out for ruled_out in hands[seat].ruled_out) for seat in others}
        for seat in others:
            no_room_elsewhere = copies - view.pile_count - (sum(room.values()) - room[seat])
            nothing_else_fits = hands[seat].ruled_out.count(set(Card) - {card})
            if (forced := max(no_room_elsewhere, nothing_else_fits)) > 0:
                hands[seat].reveal(card, hands[seat].known[card] + forced)
                return True
    return False


def _describe(seat: int, hand: ledger.Notes, in_play: list[Card]) -> KnownHand:
    holds = tuple(card for card in Card for _ in range(hand.known[card]))
    lacks = (card for card in in_play if card not in holds and all(card in out for out in hand.ruled_out))
    return KnownHand(seat, holds, tuple(lacks), hand.unknown)
