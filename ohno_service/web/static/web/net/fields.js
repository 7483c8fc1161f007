// The selections that more than one screen asks for.

export const PLAYER = "{ id displayName avatar }";
export const SIGNED_IN = `{ token player ${PLAYER} }`;
export const SETTINGS = "{ id displayName avatar birthYear timeZone quietHours { start end } playForcedMoves }";
export const MOVE = "{ type targetSeat card }";

export const GAME = `{
  id status version revision inviteCode inviteUrl hostId autoStart seatCount turnSeconds mySeat myTurn callerSeat midTurn deadline
  pausedUntil nextPause { start end } sureMovesFirst pileCount hand seenVersion commitment cancelReason amongStrangers muted rematchId
  rules { hints } legalMoves ${MOVE} plan ${MOVE}
  seats { id seat bot picture status handCount points player ${PLAYER} sets { card covered } }
  result { winnerSeat scores endReason tieBreak { seat card } }
}`;

export const ACTION = `{
  number seat by move ${MOVE}
  events {
    type: __typename
    ... on Dealt { commitment }
    ... on HandDealt { seat cards }
    ... on TurnStarted { seat }
    ... on Asked { seat targetSeat card }
    ... on HandedOver { fromSeat toSeat card count }
    ... on WentWild { seat drawn lucky }
    ... on Drew { seat drawn }
    ... on SetLaid { seat card }
    ... on SetCovered { seat targetSeat card }
    ... on SeatChanged { seat status }
  }
}`;
