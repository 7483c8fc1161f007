// The games round this device in which its own profile has no seat, and which Home would otherwise lose.

import { ohno } from "../net/client.js";
import { PLAYER } from "../net/fields.js";
import { useEffect, useState } from "../ui.js";
import { readerOf, tabletGameIds } from "./company.js";

/** @import { Game } from "../sdk/index.js" */

const NEWEST = 12;
// It asks for no hand and no event, so none can reach the page.
const OUTLINE = `query Outline($id: ID!) {
  game(id: $id) {
    id status callerSeat seatCount cancelReason result { winnerSeat } seats { seat bot picture status player ${PLAYER} }
  }
}`;

/**
 * Give them newest first, as an onlooker sees them.
 * @returns {Game[]}
 */
export function useTabletGames() {
  const [games, setGames] = useState([]);
  useEffect(() => {
    const stop = new AbortController();
    const ids = tabletGameIds().filter(readerOf).slice(-NEWEST).reverse();
    const read = (/** @type {string} */ id) =>
      ohno.query(OUTLINE, { id }, { as: readerOf(id), effort: "patiently", signal: stop.signal }).then(
        ({ game }) => [{ .../** @type {Game} */ (game), mySeat: null }],
        () => [],
      );
    Promise.all(ids.map(read)).then((found) => stop.signal.aborted || setGames(found.flat()));
    return () => stop.abort();
  }, []);
  return games;
}
