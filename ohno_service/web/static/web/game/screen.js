// A game's screen: its lobby, its table or its result.

import { Page, Waiting } from "../parts/frame.js";
import { html, useCell, useLayoutEffect, useMemo } from "../ui.js";
import { Lobby } from "./lobby.js";
import { Result } from "./result.js";
import { Session } from "./session.js";
import { Table } from "./table.js";

export function GameScreen({ id, profile }) {
  const session = useMemo(() => new Session(id, profile), []);
  const state = useCell(session.state);
  useLayoutEffect(() => {
    session.open();
    return () => session.close();
  }, []);
  if (state.error || !state.game) return html`<${Page} title="Game"><${Waiting} error=${state.error} /><//>`;
  const View = { WAITING: Lobby, ACTIVE: Table }[state.game.status] ?? Result;
  return html`<${View} session=${session} profile=${profile} ...${state} />`;
}
