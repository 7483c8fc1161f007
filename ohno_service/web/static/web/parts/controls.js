// Form controls, made of the browser's own inputs so that keyboards and screen readers know them.

import { html, useState } from "../ui.js";
import { Sign } from "./frame.js";

/** `initial` is only a start, so a redraw never undoes typing. */
export const Field = ({ label, initial, ...input }) =>
  html`<label class="field">${label}<input defaultValue=${initial ?? ""} ...${input} /></label>`;

export const CodeField = ({ label }) => html`
  <${Field} label=${label} name="code" class="code" required autocomplete="off" autocapitalize="characters" spellcheck=${false} />`;

/** It shows what was asked for until `set` has ended, and then what is true. */
export function Switch({ label, note, on, set }) {
  const [asked, setAsked] = useState(null);
  async function turn({ target: { checked } }) {
    const mine = { checked };
    setAsked(mine);
    await set(checked);
    setAsked((latest) => (latest === mine ? null : latest));
  }
  return html`
  <label class="switch">
    <span>${label}${note && html`<small>${note}</small>`}</span>
    <input type="checkbox" role="switch" checked=${asked?.checked ?? on} onChange=${turn} />
  </label>`;
}

/** Each option is [value, label, picture]. */
export const Choice = ({ label, options, value, set, kind = "" }) => html`
  <fieldset class="choice ${kind}">
    <legend>${label}</legend>
    <div>
      ${options.map(
        ([each, words, picture]) => html`
        <label>
          <input type="radio" name=${label} checked=${each === value} onChange=${() => set(each)} />
          ${picture && html`<${Sign} of=${picture} />`}
          <span class=${kind === "pictures" ? "unseen" : ""}>${words}</span>
        </label>`,
      )}
    </div>
  </fieldset>`;
