// A game's screen: its lobby, its table or its result.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { Page, Waiting } from "../parts/frame.js";
import { html, useCell, useLayoutEffect, useMemo } from "../ui.js";
import { Cheers } from "./cheers.js";
import { holder } from "./company.js";
import { Lobby } from "./lobby.js";
import { NoSeat } from "./no-seat.js";
import { Result } from "./result.js";
import { Session } from "./session.js";
import { Recap } from "./story.js";
import { Table } from "./table.js";

/** Round one device, `together` is "held" for one player's turn, and otherwise "closed". */
export function GameScreen({ id, profile, together }) {
  const session = useMemo(() => new Session(id, profile), []);
  const state = useCell(session.state);
  useLayoutEffect(() => {
    session.open();
    return () => session.close();
  }, [session]);
  const { recap, confirmed } = state;
  const isOffline = useCell(ohno.status).connection === "offline";
  // The stored copy must not give away an ending before its recap, nor say whose turn it was round one device.
  const spoils = state.game?.result && state.game.seenVersion < state.game.version;
  const showsStored = together ? together === "held" && isOffline && state.game?.status === "ACTIVE" : !spoils;
  const game = confirmed || showsStored ? state.game : null;
  const waits = together === "held" && game && game.callerSeat !== game.mySeat && game.seats[game.mySeat].status !== "AWAY";
  const passed = waits && confirmed && !recap;
  useLayoutEffect(() => void (passed && holder.set(null)), [Boolean(passed)]);
  if (passed || (together === "closed" && game?.status === "ACTIVE")) return html`<${Page} title=${t`Game`}><${Waiting} /><//>`;
  if (state.error?.code === "NOT_FOUND") return html`<${NoSeat} id=${id} profile=${profile} error=${state.error} />`;
  const problem = state.error ?? (isOffline && { userMessage: t`This could not be loaded. Check the connection.` });
  if (state.error || !game) return html`<${Page} title=${t`Game`}><${Waiting} error=${problem} /><//>`;
  // The curtain knew that it is my turn, but my copy is from before it.
  if (waits && !confirmed)
    return html`<${Table} session=${session} together=${together} ...${state} game=${{ ...game, callerSeat: game.mySeat }} outdated />`;
  const View = { WAITING: Lobby, ACTIVE: Table }[state.game.status] ?? Result;
  if (View === Result && together) return html`<${Result} session=${session} game=${{ ...game, mySeat: null }} together />`;
  if (View === Result && state.recap)
    return html`<${Page} title=${t`Game`}><${Recap} game=${state.game} recap=${state.recap} close=${() => session.dismissRecap()} /><//>`;
  return html`<${View} session=${session} profile=${profile} together=${together} ...${state} /><${Cheers} gameId=${id} />`;
}
