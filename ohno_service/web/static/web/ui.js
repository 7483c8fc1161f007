// Preact, and the hooks that join a screen to the stores and the API.

import { ohno } from "./net/client.js";
import { OhNoError } from "./sdk/index.js";
import { refuse } from "./speech.js";
import { element } from "./translated.js";
import htm from "./vendor/htm.js";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "./vendor/preact-hooks.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState };

/** Whatever is put into a template becomes a text node or a property, never markup. */
export const html = htm.bind(element);

export const classes = (always, when) => [always, ...Object.keys(when).filter((name) => when[name])].join(" ");

export function useCell(cell) {
  const [, redraw] = useState();
  const value = cell.get();
  useLayoutEffect(() => {
    if (cell.get() !== value) redraw({}); // A child's effect runs first, and may have changed it.
    return cell.subscribe(() => redraw({}));
  }, [cell]);
  return value;
}

/** A list named `blocks` is read to its end if the query takes `$blocksAfter` and selects the list's `pageInfo`. */
async function readWhole(query, variables, options) {
  const data = await ohno.query(query, variables, options);
  for (const [name, list] of Object.entries(data)) {
    while (query.includes(`$${name}After`) && list.pageInfo.hasNextPage) {
      const next = (await ohno.query(query, { ...variables, [`${name}After`]: list.pageInfo.endCursor }, options))[name];
      Object.assign(list, { nodes: [...list.nodes, ...next.nodes], pageInfo: next.pageInfo });
    }
  }
  return data;
}

/** Gives `{ data, error, reload }`. A `live` query is asked again at each update, or at those that `live` picks. A null one is not asked. */
export function useQuery(query, variables = {}, { live = false, as } = {}) {
  const [state, setState] = useState({});
  const loader = useMemo(() => {
    const stop = new AbortController();
    let running = null;
    let again = false;
    async function load() {
      while (query && again && !stop.signal.aborted) {
        again = false;
        const answer = readWhole(query, variables, { as, effort: "patiently", signal: stop.signal });
        const next = await answer.then(
          (data) => ({ data }),
          (error) => ({ error }),
        );
        if (!stop.signal.aborted) setState(next);
      }
      running = null;
    }
    function reload() {
      again = true;
      running ??= stop.signal.aborted ? null : load();
      return running;
    }
    return { reload, stop };
  }, [query, JSON.stringify(variables)]);
  useLayoutEffect(() => {
    loader.reload();
    const unwatch = live && ohno.onUpdate((update) => (live === true || live(update)) && loader.reload());
    return () => {
      loader.stop.abort();
      if (unwatch) unwatch();
    };
  }, [loader]);
  return { ...state, reload: loader.reload };
}

let lastAct = Promise.resolve();

export const actsDone = () => lastAct;

/**
 * `act(work)` gives a handler that shows a refusal, and then calls `after`. Work from every screen takes its turn, so
 * none is lost on a slow line. Only a second tap on a button or form that is still waiting is ignored.
 */
export function useAct(after) {
  const waiting = useRef(new Set());
  return (work) => async (event) => {
    const control = event?.currentTarget;
    if (event?.type === "submit") event.preventDefault();
    if (control && waiting.current.has(control)) return;
    waiting.current.add(control);
    const given = event?.type === "submit" ? Object.fromEntries(new FormData(event.target)) : event;
    const done = lastAct.then(() => work(given, event?.target));
    lastAct = done.catch(() => {});
    try {
      await done;
      await after?.();
    } catch (error) {
      if (!(error instanceof OhNoError)) throw error;
      refuse(error.userMessage);
      after?.();
    } finally {
      waiting.current.delete(control);
    }
  };
}
