"""Applying a move or a resignation to a game's state."""

from dataclasses import dataclass, replace

from games.engine import events, legality, scoring
from games.engine.cards import COPIES, Card
from games.engine.events import Event
from games.engine.moves import Move, MoveType
from games.engine.state import CardSet, State


@dataclass(frozen=True, slots=True)
class Step:
    state: State
    events: tuple[Event, ...]
    keeps_turn: bool = False


def apply(state: State, seat: int, move: Move) -> Step:
    """Play a move in full, or raise IllegalMove."""
    legality.check(state, seat, move)
    step = _play(state, seat, move)

    laid = lay_sets(step.state, seat)
    plays_again = step.keeps_turn or (bool(laid.events) and state.rules.any_set_plays_again)
    step = _finish_if_over(Step(laid.state, step.events + laid.events))
    if step.state.result:
        return step
    if plays_again:
        return Step(replace(step.state, mid_turn=True), step.events, keeps_turn=True)
    left = (seat + 1) % state.seats
    return Step(replace(step.state, caller=left, mid_turn=False), (*step.events, events.TurnStarted(left)))


def resign(state: State, seat: int) -> Step:
    """Mark a seat as resigned, and finish the game if only one is left. The seat stays in play, but cannot win."""
    if state.result or seat in state.resigned:
        raise legality.IllegalMove("This seat is no longer playing.")
    after = replace(state, resigned=state.resigned | {seat})
    return _finish_if_over(Step(after, (events.SeatChanged(seat, events.SeatStatus.RESIGNED),)))


def lay_sets(state: State, seat: int) -> Step:
    hand = state.hands[seat]
    complete = [card for card in dict.fromkeys(hand) if card is not Card.OH_NO and hand.count(card) == COPIES]
    for card in complete:
        state = state.remove(seat, card, COPIES).with_sets(seat, (*state.sets[seat], CardSet(card)))
    return Step(state, tuple(events.SetLaid(seat, card) for card in complete))


def _play(state: State, caller: int, move: Move) -> Step:
    if move.target_seat is None or move.card is None:
        after, drawn = state.draw(caller)
        return Step(after, (events.Drew(caller, drawn),))
    play = _ask if move.type is MoveType.ASK else _cover
    return play(state, caller, move.target_seat, move.card)


def _ask(state: State, caller: int, target: int, card: Card) -> Step:
    asked = events.Asked(caller, target, card)
    if count := state.hands[target].count(card):
        after = state.remove(target, card, count).add(caller, card, count)
        return Step(after, (asked, events.HandedOver(target, caller, card, count)), keeps_turn=True)

    # An unfinished game always has a card to draw.
    after, drawn = state.draw(caller)
    return Step(after, (asked, events.WentWild(caller, drawn, lucky=drawn is card)), keeps_turn=drawn is card)


def _cover(state: State, caller: int, target: int, card: Card) -> Step:
    sets = tuple(CardSet(card, covered=True) if laid.card is card else laid for laid in state.sets[target])
    return Step(state.remove(caller, Card.OH_NO).with_sets(target, sets), (events.SetCovered(caller, target, card),))


def _finish_if_over(step: Step) -> Step:
    reason = scoring.end_reason(step.state)
    if reason is None:
        return step
    result = scoring.result(step.state, reason)
    over = replace(step.state, caller=None, mid_turn=False, result=result)
    return Step(over, (*step.events, events.Finished(result)))
