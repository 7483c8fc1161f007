// Preact, and the hooks that join a screen to the stores and the API.

import { Refusal, request } from "./net/api.js";
import { updates } from "./net/updates.js";
import { tell } from "./store.js";
import htm from "./vendor/htm.js";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "./vendor/preact-hooks.js";
import { h } from "./vendor/preact.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState };

/** Whatever is put into a template becomes a text node or a property, never markup. */
export const html = htm.bind(h);

export const classes = (always, when) => [always, ...Object.keys(when).filter((name) => when[name])].join(" ");

export function useCell(cell) {
  const [, redraw] = useState();
  useLayoutEffect(() => cell.watch(() => redraw({})), [cell]);
  return cell.get();
}

/** Gives `{ data, error, reload }`. A `live` query is asked again whenever the profile's stream has news. */
export function useQuery(query, variables = {}, { live = false } = {}) {
  const [state, setState] = useState({});
  const loader = useMemo(() => {
    const stop = new AbortController();
    let busy = false;
    let again = false;
    async function reload() {
      again = true;
      if (busy) return;
      busy = true;
      while (again && !stop.signal.aborted) {
        again = false;
        const answer = request(query, variables, { signal: stop.signal });
        const next = await answer.then(
          (data) => ({ data }),
          (error) => ({ error }),
        );
        if (!stop.signal.aborted) setState(next);
      }
      busy = false;
    }
    return { reload, stop };
  }, [query, JSON.stringify(variables)]);
  useLayoutEffect(() => {
    loader.reload();
    const unwatch = live && updates.watch((update) => update.reaction || loader.reload());
    return () => {
      loader.stop.abort();
      if (unwatch) unwatch();
    };
  }, [loader]);
  return { ...state, reload: loader.reload };
}

/** `act(work)` gives a handler that ignores a second tap while it works, shows a refusal, and then calls `after`. */
export function useAct(after) {
  const busy = useRef(false);
  return (work) => async (event) => {
    if (event?.type === "submit") event.preventDefault();
    if (busy.current) return;
    busy.current = true;
    try {
      await work(event?.type === "submit" ? Object.fromEntries(new FormData(event.target)) : event, event?.target);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(error.message);
    } finally {
      busy.current = false;
      after?.();
    }
  };
}
