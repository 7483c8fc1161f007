"""The compression dictionary of archive format 2, and the letters that stand for cards.

Stored games are read with exactly these bytes, so change nothing here.
"""

from typing import Any

_KINDS = ("BEAR", "ELEPHANT", "FOX", "FROG", "GIRAFFE", "LION", "MONKEY", "OWL", "PANDA", "PENGUIN", "TIGER", "ZEBRA")
_CARDS = dict(zip("abcdefghijklm", (*_KINDS, "OH_NO"), strict=True))
_LETTERS = {card: letter for letter, card in _CARDS.items()}

_RARE = (
    '[[null,null,null,0,1,0,1,1,0,0,1],["PLAYER","PLAYER","SYSTEM","PLAYER","BOT","PLAN","TIMEOUT"],[0,0,0,1,1,1,1],'
    '[[null,[{"bot":null,"kind":"JOINED","player_id":""}]],[null,[{"commitment":"","kind":"DEALT","order":[0,1],'
    '"pile_count":38},{"cards":["BEAR","ELEPHANT","FOX","FROG","GIRAFFE","LION","MONKEY","OWL","PANDA","PENGUIN",'
    '"TIGER","ZEBRA","OH_NO"],"count":7,"kind":"HAND_DEALT","seat":0},{"kind":"FINISHED","result":{"end_reason":'
    '"HAND_EMPTY","scores":[3,3],"tie_break":[],"winner_seat":1}}]],[{"card":"OWL","target_seat":1,"type":"OH_NO"},'
    '[{"card":"OWL","kind":"SET_COVERED","seat":0,"target_seat":1},{"drawn":"OH_NO","kind":"WENT_WILD","lucky":true,'
    '"seat":0},{"card":"OWL","kind":"SET_LAID","seat":0}]],'
)
_ASK = '[{"card":"?","target_seat":>,"type":"ASK"},[{"card":"?","kind":"ASKED","seat":<,"target_seat":>},'
_ANSWERS = (
    '{"card":"?","count":1,"from_seat":>,"kind":"HANDED_OVER","to_seat":<}]],',
    '{"drawn":"?","kind":"WENT_WILD","lucky":false,"seat":<},{"kind":"TURN_STARTED","seat":>}]],',
)
# zlib's preset dictionary. It holds the text that most logs contain, so that each log need only refer to it.
USUAL = (
    _RARE
    + "".join(
        (_ASK + answer).replace("?", kind).replace("<", asker).replace(">", asked)
        for kind in _KINDS
        for asker, asked in (("0", "1"), ("1", "0"))
        for answer in _ANSWERS
    )
).encode()


def shorten(cards: Any) -> str:
    """Return the cards as a string with one letter for each."""
    return "".join(_LETTERS[card] for card in cards)


def spell_out(stored: Any) -> Any:
    """Return a column of `Deck` as a list of card names, whether or not it was stored shortened."""
    return [_CARDS[letter] for letter in stored] if isinstance(stored, str) else stored
