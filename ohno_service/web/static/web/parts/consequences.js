// What an action would do, as the server works it out. Yes is offered only below a list that has loaded.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { OhNoError } from "../sdk/index.js";
import { html, useEffect, useMemo, useState } from "../ui.js";
import { Waiting, Yes } from "./frame.js";

/** @typedef {{ lines?: string[], problem?: string, checking?: boolean }} Reading */

/**
 * The list is read again at Yes. If that shows anything new, it is shown and nothing is done.
 * @param {{ preview: Parameters<typeof api.consequences>[0], warning: unknown, agree: () => void }} props
 */
export function Consequences({ preview, warning, agree }) {
  const [reading, setReading] = useState({});
  const closed = useMemo(() => new AbortController(), []);
  /** @type {Reading} */
  const { lines, problem, checking } = reading;

  /** @param {string[]} [agreed] */
  async function read(agreed) {
    setReading({ lines: agreed, checking: true });
    try {
      const now = (await api.consequences(preview, { signal: closed.signal })).map(({ text }) => text);
      if (closed.signal.aborted) return;
      if (agreed && now.every((line) => count(now, line) <= count(agreed, line))) agree();
      else setReading({ lines: now, problem: agreed && t`Something has changed. Please read this again.` });
    } catch (error) {
      if (closed.signal.aborted) return;
      if (!(error instanceof OhNoError)) throw error;
      setReading({ problem: error.userMessage });
    }
  }
  useEffect(() => {
    read();
    return () => closed.abort();
  }, []);

  const alert = problem && html`<p class="problem" role="alert">${problem}</p>`;
  if (!lines && !problem) return html`<${Waiting} />`;
  if (!lines) return html`${alert}<button class="button" onClick=${() => read()}>${t`Try again`}</button>`;
  return html`
    ${alert}
    ${lines.length > 0 && html`<ul class="consequences">${lines.map((line) => html`<li>${line}</li>`)}</ul>`}
    <p>${warning}</p>
    <${Yes} busy=${checking} agree=${() => read(lines)} />`;
}

/** @type {(lines: string[], line: string) => number} */
const count = (lines, line) => lines.filter((each) => each === line).length;
