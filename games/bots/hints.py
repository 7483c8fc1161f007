"""A good move for the Caller, with a reason that is true of the position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from games.bots import expert, ledger, memory
from games.engine.cards import COPIES, Card
from games.engine.events import Event
from games.engine.moves import Move, MoveType
from games.engine.views import View


class HintCode(StrEnum):
    """What to say about a hinted move.

    COMPLETES_SET: `seat` certainly holds the last `count` of `card`.
    KNOWN_TO_HOLD: `seat` certainly holds at least `count` of `card`.
    NEARLY_A_SET: you hold `count` (three) of `card`, and `seat` may have the last.
    WORTH_A_TRY: you hold `count` of `card`, and `seat` may have some.
    GO_WILD: `seat` has no `card`, so you will draw; you hold `count` of it.
    KEEPS_SECRETS: as GO_WILD, and you have asked for `card` before, so asking names no new kind in your hand.
    SHED_OH_NO: covering the `card` set of `seat` takes its point, and sheds one of your `count` Oh NO! cards.
    ONLY_MOVE: you can only draw.
    """

    COMPLETES_SET = "COMPLETES_SET"
    KNOWN_TO_HOLD = "KNOWN_TO_HOLD"
    NEARLY_A_SET = "NEARLY_A_SET"
    WORTH_A_TRY = "WORTH_A_TRY"
    GO_WILD = "GO_WILD"
    KEEPS_SECRETS = "KEEPS_SECRETS"
    SHED_OH_NO = "SHED_OH_NO"
    ONLY_MOVE = "ONLY_MOVE"


@dataclass(frozen=True, slots=True)
class HintReason:
    """Why a move is good, as a code and its parameters for an app to put into words."""

    code: HintCode
    """What to say."""
    seat: int | None = None
    """The other seat that it is about. Null for ONLY_MOVE."""
    card: Card | None = None
    """The kind that it is about. Null for ONLY_MOVE."""
    count: int | None = None
    """A number of cards; the code says which. Null for ONLY_MOVE."""


@dataclass(frozen=True, slots=True)
class Hint:
    """A good move, worked out from your own cards and what you saw happen."""

    move: Move
    """The move."""
    reason: HintReason
    """Why."""


def hint(view: View, seen: Sequence[Event], random: Random) -> Hint:
    """Return a good move and its reason. The view must be the Caller's.

    The expert sometimes holds back a sure ask, or asks in vain to hide its hand. That would puzzle a learner, so it
    chooses only among the moves that agree with the memory aid.
    """
    shortlist = _shortlist(view, memory.known_hands(view, seen))
    move = expert.play_expert(replace(view, legal_moves=tuple(shortlist)), seen, random)
    return Hint(move, explain(view, seen, move))


def _shortlist(view: View, hands: Sequence[memory.KnownHand]) -> Sequence[Move]:
    """Return the sure sets that keep the game going, or else the sure asks, or else whatever is not a sure miss."""
    sure, misses = memory.sure_asks(view, hands), memory.sure_misses(view, hands)
    sets = [move for move in sure if _makes_set_and_plays_on(view, hands, move)]
    return sets or sure or [move for move in view.legal_moves if move not in misses] or view.legal_moves


def _makes_set_and_plays_on(view: View, hands: Sequence[memory.KnownHand], move: Move) -> bool:
    target = next(hand for hand in hands if hand.seat == move.target_seat)
    mine, theirs = view.hand.count(move.card), target.holds.count(move.card)
    return mine + theirs == COPIES and mine < len(view.hand) and theirs < view.hand_counts[target.seat]


def explain(view: View, seen: Sequence[Event], move: Move) -> HintReason:
    seat, card = move.target_seat, move.card
    if seat is None or card is None:
        return HintReason(HintCode.ONLY_MOVE)
    if move.type is MoveType.OH_NO:
        return HintReason(HintCode.SHED_OH_NO, seat, card, view.hand.count(Card.OH_NO))

    target = next(hand for hand in memory.known_hands(view, seen) if hand.seat == seat)
    held = view.hand.count(card)
    if theirs := target.holds.count(card):
        code = HintCode.COMPLETES_SET if held + theirs == COPIES else HintCode.KNOWN_TO_HOLD
        return HintReason(code, seat, card, theirs)
    if card in target.lacks:
        already_shown = ledger.read(view, seen)[view.seat].known[card]
        code = HintCode.KEEPS_SECRETS if already_shown else HintCode.GO_WILD
    else:
        code = HintCode.NEARLY_A_SET if held == COPIES - 1 else HintCode.WORTH_A_TRY
    return HintReason(code, seat, card, held)
