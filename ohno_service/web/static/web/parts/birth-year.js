// Asking a guest's birth year, at the moment when a stranger comes into it.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { OhNoError } from "../sdk/index.js";
import { html, useAct, useState } from "../ui.js";
import { Field } from "./controls.js";
import { Sheet } from "./frame.js";

/**
 * The question has no default, and does not say what hangs on the answer, so that a child has no reason to lie.
 * @param {{ next: () => unknown, close: () => void }} props
 */
function BirthYearSheet({ next, close }) {
  const act = useAct();
  async function save(/** @type {{ year: string }} */ { year }) {
    await api.updateMe({ birthYear: Number(year) });
    close();
    next();
  }
  return html`
    <${Sheet} title=${t`One question first`} close=${close}>
      <form class="stack" onSubmit=${act(save)}>
        <${Field} label=${t`In which year were you born?`} name="year" type="number" inputmode="numeric" min="1900" autocomplete="off" required />
        <small>${t`No other player sees it.`}</small>
        <button class="button primary">${t`Go on`}</button>
      </form>
    <//>`;
}

/**
 * Gives the sheet to draw, and two ways to open it. `askThen(next)` asks, and then calls `next`.
 * `orAsk(next)` handles a refusal: it asks if that was for want of a year, and throws any other again.
 */
export function useBirthYear() {
  const [asking, setAsking] = useState(null);
  const askThen = (/** @type {() => unknown} */ next) => setAsking({ next });
  const orAsk = (/** @type {() => unknown} */ next) => (/** @type {unknown} */ error) => {
    if (!(error instanceof OhNoError && error.reason === "NEEDS_A_BIRTH_YEAR")) throw error;
    askThen(next);
  };
  const sheet = asking && html`<${BirthYearSheet} next=${asking.next} close=${() => setAsking(null)} />`;
  return { sheet, askThen, orAsk };
}
