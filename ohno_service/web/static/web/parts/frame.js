// What screens are built in: a page with its heading, a sheet that slides over it, and messages.

import { APP_NAME, t } from "../language.js";
import { toast } from "../store.js";
import { html, useCell, useEffect, useLayoutEffect, useRef, useState } from "../ui.js";
import { useBackToClose } from "./going-back.js";
import { useModule } from "./later.js";

const STROKES = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  up: "M5 15l7-7 7 7",
  tick: "M5 13l5 5 9-11",
  menu: "M5 7h14M5 12h14M5 17h14",
};

export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${STROKES[name]} /></svg>`;

export const pictureUrl = (name) => new URL(`../pictures/${name}.svg`, import.meta.url).href;

/** A picture the size of the text around it. A name with no folder is one of `pictures/signs`. */
export const Sign = ({ of }) => html`<img class="sign" alt="" src=${pictureUrl(of.includes("/") ? of : `signs/${of}`)} />`;

/** The product's name, with its last word on a badge. */
export function Logo() {
  const words = APP_NAME.split(" ");
  return html`${words.slice(0, -1).map((word) => `${word} `)}<b>${words.at(-1)}</b>`;
}

/** A new screen takes the focus, so that a screen reader says where it is and the Tab key starts from its top. */
export function Heading({ title, children, ...rest }) {
  const heading = useRef();
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current.focus({ preventScroll: true });
  }, []);
  useEffect(() => void (document.title = title ? `${title} · ${APP_NAME}` : APP_NAME), [title]);
  return html`<h1 ref=${heading} tabindex="-1" ...${rest}>${children ?? title}</h1>`;
}

export const Page = ({ title, back = "", tools, kind = "", children }) => html`
  <main class="page ${kind}">
    <header class="bar">
      <a class="round" href="#/${back}" aria-label=${t`Back`}><${Icon} name="back" /></a>
      <${Heading} title=${title} />
      ${tools}
    </header>
    ${children}
  </main>`;

export const Panel = ({ title, children }) =>
  html`<section class="panel stack">${title && html`<h2>${title}</h2>`}${children}</section>`;

export const Waiting = ({ error }) =>
  error
    ? html`<${Panel}><p class="problem" role="alert">${error.userMessage}</p><a class="button" href="#/">${t`Go home`}</a><//>`
    : html`<p class="loading" role="status"><${Sign} of="PAW" /> ${t`Loading…`}</p>`;

export function Toast() {
  const message = useCell(toast);
  useEffect(() => {
    const timer = message && setTimeout(() => toast.set(null), 3000 + 50 * message.text.length);
    return () => clearTimeout(timer);
  }, [message]);
  return html`<div class="toasts" role="alert">${message && html`<p class="toast">${message.picture && html`<${Sign} of=${message.picture} />`}${message.text}</p>`}</div>`;
}

/** The page behind a sheet is out of reach, its toast included, so the sheet has one of its own. */
export function Sheet({ title, close, kind = "", children }) {
  const dialog = useRef();
  useBackToClose(close);
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element.showModal();
    return () => {
      element.close();
      opener?.focus();
    };
  }, []);
  return html`
    <dialog ref=${dialog} class="sheet ${kind}" aria-label=${title} onCancel=${close}
      onClick=${(event) => event.target === dialog.current && close()}>
      <div class="stack">
        <div class="bar">
          <h2>${title}</h2>
          <button class="round" aria-label=${t`Close`} onClick=${close}><${Icon} name="close" /></button>
        </div>
        ${children}
      </div>
      <${Toast} />
    </dialog>`;
}

export const Yes = ({ agree, busy }) =>
  html`<button class="button danger" disabled=${busy} onClick=${agree}>${busy ? t`One moment` : t`Yes, I’m sure`}</button>`;

function Previewed(props) {
  const { exports, failed, retry } = useModule("parts/consequences.js");
  if (exports) return html`<${exports.Consequences} ...${props} />`;
  if (!failed) return html`<${Waiting} />`;
  return html`
    <p class="problem" role="alert">${t`This could not be loaded. Check the connection.`}</p>
    <button class="button" onClick=${retry}>${t`Try again`}</button>`;
}

/** Asks before an action. `preview` holds the arguments of `consequences`, where only the server knows what will go. */
export function Question({ label, warning, preview, action, close }) {
  const agree = () => {
    close();
    action();
  };
  return html`
    <${Sheet} title="${label}?" close=${close}>
      ${preview ? html`<${Previewed} preview=${preview} warning=${warning} agree=${agree} />` : html`<p>${warning}</p><${Yes} agree=${agree} />`}
      <button class="button" onClick=${close}>${t`No, go back`}</button>
    <//>`;
}

/** A button for what cannot be undone. It asks first. In a row it shows only an `icon`, or the word `short`. */
export function Careful({ icon, short, ...question }) {
  const [asking, setAsking] = useState(false);
  const [{ label }, ask] = [question, () => setAsking(true)];
  return html`
    ${
      icon || short
        ? html`<button class=${icon ? "round" : "button slim"} aria-label=${label} onClick=${ask}>${short ?? html`<${Icon} name=${icon} />`}</button>`
        : html`<button class="button quiet warning" onClick=${ask}>${label}</button>`
    }
    ${asking && html`<${Question} ...${question} close=${() => setAsking(false)} />`}`;
}
