// Choosing a move by taps: the picked card, the hint, and what each tap does or why it is refused.

import { api } from "../net/client.js";
import { refuse } from "../speech.js";
import { useAct, useRef, useState } from "../ui.js";
import { plainCue } from "./cues.js";
import { hintCue } from "./hints.js";
import { plannable } from "./plan.js";
import { refusalCue } from "./refusals.js";

/** @import { Card, Game, Hint, MoveInput, Seat } from "../sdk/index.js" */
/** @import { Refusal } from "./refusals.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {{ session: Session, game: Game, ready: boolean, planning: boolean, playing: boolean, sending: unknown,
 *   outdated?: boolean }} Situation
 * @typedef {{ card?: string, meant: boolean } | null} TappedSet
 */

/** @type {(move: MoveInput, card: Card | null) => boolean} */
const fits = (move, card) => (card === "OH_NO" ? move.type === "OH_NO" : move.type === "ASK" && move.card === card);

/**
 * A state that is forgotten when `moment` changes.
 * @template T
 * @param {string} moment
 * @returns {[T | null, (value: T | null) => void]}
 */
function useStateDuring(moment) {
  const [kept, setKept] = useState(null);
  return [kept?.moment === moment ? kept.value : null, (value) => setKept({ moment, value })];
}

/** @param {Situation} situation */
export function useChoosing({ session, game, ready, planning, playing, sending, outdated }) {
  const moment = `${game.version} ${ready} ${planning} ${playing}`;
  const [chosen, setChosen] = useState(null);
  const [openSeat, setOpenSeat] = useState(null);
  /** @type {[Hint | null, (hint: Hint | null) => void]} */
  const [hint, setHint] = useStateDuring(moment);
  /** @type {[Refusal | null, (refusal: Refusal | null) => void]} */
  const [refusedTap, setRefusal] = useStateDuring(moment);
  const [picks, act] = [useRef(0), useAct(undefined)];

  /** @type {Card | null} */
  const picked = game.hand.includes(chosen) ? chosen : null;
  /** @type {MoveInput[]} */
  const moves = planning ? plannable(game) : ready ? game.legalMoves : [];
  const fitting = moves.filter((move) => fits(move, picked));
  const movesAt = (/** @type {number} */ seat) => fitting.filter((move) => move.targetSeat === seat);
  const draw = moves.find(({ type }) => type === "DRAW");
  /** @type {Refusal | null} */
  const stuckOhNo =
    picked === "OH_NO" && (ready || planning) && !fitting.length
      ? { kind: game.midTurn && !planning ? "TOO_LATE" : "NOTHING_TO_COVER" }
      : null;
  const refusal = refusedTap ?? stuckOhNo;
  const plain = () => plainCue({ game, moves, picked, planning, sending, outdated });

  /** @param {Card} card */
  function pick(card) {
    picks.current += 1;
    setRefusal(null);
    setChosen(card === picked && !hint ? null : card);
    if (card !== picked) setHint(null);
  }

  /** @param {MoveInput} move */
  function choose(move) {
    setChosen(null);
    setOpenSeat(null);
    setRefusal(null);
    if (!planning) return session.play(move);
    const add = (/** @type {MoveInput[]} */ plan) => [...plan, move];
    session.editPlan(add, undefined).catch((/** @type {any} */ error) => refuse(error.userMessage));
  }

  /**
   * @param {number} seat
   * @param {Card} card
   */
  function cover(seat, card) {
    const move = movesAt(seat).find((each) => each.card === card);
    return move ? choose(move) : setRefusal({ kind: "ALREADY_COVERED", card });
  }

  /**
   * Where a tap could mean more than one set, the player's sets are opened to choose from.
   * @param {Seat} seat
   * @param {TappedSet} set
   */
  function coverAt({ seat, sets }, set) {
    const tapped = sets.find(({ card }) => card === set?.card);
    if (stuckOhNo) return setRefusal(stuckOhNo);
    if (tapped && (tapped.covered || set?.meant)) return cover(seat, tapped.card);
    if (!movesAt(seat).length) return setRefusal({ kind: "NONE_AT_THAT_SEAT", seat });
    if (sets.length === 1) return cover(seat, sets[0].card);
    if (hint?.move.targetSeat === seat && (!tapped || tapped.card === hint.move.card)) return choose(hint.move);
    setRefusal(null);
    setOpenSeat(seat);
  }

  /** A tap that comes before my turn puts the card down, so that one more on the same spot cannot play it. */
  function tapEarly() {
    setChosen(null);
    if (playing) session.hurry();
    else if (game.callerSeat !== game.mySeat && game.seats[game.mySeat ?? 0].status === "PLAYING")
      setRefusal({ kind: "NOT_YOUR_TURN" });
  }

  /**
   * @param {Seat} seat
   * @param {TappedSet} set
   */
  function tapSeat(seat, set) {
    if (!ready && !planning && (playing || picked)) return tapEarly();
    if (picked === "OH_NO") return coverAt(seat, set);
    const [ask] = movesAt(seat.seat);
    if (ask) return choose(ask);
    setRefusal(null);
    setOpenSeat(seat.seat);
  }

  function tapPile() {
    if (draw) choose(draw);
    else if (moves.length) setRefusal({ kind: "NO_DRAW" });
    else tapEarly();
  }

  function tapStage() {
    setRefusal(null);
    session.hurry();
  }

  // A hint that comes late must not change the card that has been picked meanwhile.
  const askForHint = act(async () => {
    const before = picks.current;
    const answer = await api.gameHint({ id: game.id }, { effort: "once" });
    if (!answer || picks.current !== before) return;
    setRefusal(null);
    setHint(answer);
    setChosen(answer.move.type === "OH_NO" ? "OH_NO" : answer.move.card);
  });

  return {
    cue: refusal ? refusalCue(game, refusal, moves, fitting) : hint ? hintCue(game, hint.reason) : plain(),
    /** It is a new object for each tap that is refused, so the reason can be said again. */
    refusedTap,
    picked,
    hint: refusal ? null : hint,
    canDraw: Boolean(draw),
    isUsable: (/** @type {Card} */ card) => !moves.length || moves.some((move) => fits(move, card)),
    movesAt,
    /** The seat whose sets are open in a sheet. @type {number | null} */
    openSeat,
    closeSeat: () => setOpenSeat(null),
    pick,
    cover,
    tapSeat,
    tapMySeat: () => fitting.length && setRefusal({ kind: "OWN_SEAT", seat: game.mySeat ?? 0 }),
    tapPile,
    tapStage,
    askForHint,
  };
}
