"""Which moves are legal, and why another is not."""

from games.engine.cards import Card
from games.engine.moves import DRAW, Move, MoveType, ask, oh_no
from games.engine.state import State


class IllegalMove(Exception):
    """Raised for a move that the rules forbid. Its text names the cause, and nothing that the mover cannot see."""


def legal_moves(state: State, seat: int) -> tuple[Move, ...]:
    """Return the seat's legal moves. The Caller always has one, since DRAW is legal exactly when nothing else is."""
    if state.caller != seat:
        return ()
    hand = state.hands[seat]
    others = [other for other in range(state.seats) if other != seat]
    moves = [ask(other, card) for other in others for card in dict.fromkeys(hand) if card is not Card.OH_NO]
    if Card.OH_NO in hand and not state.mid_turn:
        moves += [oh_no(other, laid.card) for other in others for laid in state.sets[other] if not laid.covered]
    return tuple(moves) or (DRAW,)


def check(state: State, seat: int, move: Move) -> None:
    if move not in legal_moves(state, seat):
        raise IllegalMove(_cause(state, seat, move))


def _cause(state: State, seat: int, move: Move) -> str:
    if state.caller != seat:
        return "Only the Caller may move."
    if move.type is MoveType.DRAW:
        return "You may draw only when you have no other move." if move == DRAW else "A draw names no seat or card."
    if move.target_seat is None or move.card is None:
        return "This move needs a target seat and a card."
    if move.target_seat == seat or not 0 <= move.target_seat < state.seats:
        return "Choose another player's seat at this table."
    if move.type is MoveType.ASK:
        return "Nobody may ask for Oh NO! cards." if move.card is Card.OH_NO else "Ask for a kind that you hold."
    if Card.OH_NO not in state.hands[seat]:
        return "You hold no Oh NO! card."
    if state.mid_turn:
        return "An Oh NO! card may be played only as the first thing in a turn."
    return "That player has no uncovered set of that kind."
