// Getting in by a login card: its QR code leads here, and so does typing its code.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { CodeField } from "../parts/controls.js";
import { Page, Sign, Waiting } from "../parts/frame.js";
import { go, scannedCard } from "../routes.js";
import { OhNoError } from "../sdk/index.js";
import { cell } from "../store.js";
import { html, useAct, useCell, useLayoutEffect } from "../ui.js";
import { playerName } from "../words.js";

/** @import { Profile } from "../sdk/index.js" */

/** @typedef {{ code?: string, busy?: boolean, problem?: string }} Scan */

/** A pairing code is shorter, and a link must not put a device into a grown-up's profile. */
const LOGIN_CODE = /^\w{20}$/;
/** It is held here, since the screen is drawn afresh when the last pupil goes. */
const scan = cell(/** @type {Scan} */ ({}));

/** @param {string} code */
async function enter(code) {
  scan.set({ busy: true });
  try {
    const { id } = await ohno.signIn("pairDevice", { code }, { select: false });
    go(`?as=${id}`, { replace: true });
    addEventListener("hashchange", () => scan.set({}), { once: true });
  } catch (error) {
    if (!(error instanceof OhNoError)) throw error;
    const isWrong = ["NOT_FOUND", "INVALID_INPUT"].includes(error.code);
    scan.set(
      isWrong ? { problem: t`That card does not work. Ask your teacher.` } : { code, problem: error.userMessage },
    );
  }
}

/** @param {{ profile: Profile | null }} props */
export function ByCard({ profile }) {
  /** @type {Scan} */
  const { code, busy, problem } = useCell(scan);
  const act = useAct(undefined);
  const id = useCell(scannedCard);
  useLayoutEffect(() => () => scan.get().busy || scan.set({}), []);
  useLayoutEffect(() => {
    if (!id) return;
    scannedCard.set(null);
    if (!LOGIN_CODE.test(id)) scan.set({ problem: t`That card does not work. Ask your teacher.` });
    // On someone's own device, a link alone changes nothing.
    else if (profile && !profile.isPupil) scan.set({ code: id });
    else enter(id);
  }, [id]);
  const isBusy = Boolean(id || busy);
  return html`
    <${Page} title=${t`Login card`}>
      ${isBusy ? html`<${Waiting} />` : html`<div class="hero by-card"><${Sign} of="TICKET" /></div>`}
      <form class=${isBusy ? "" : "panel stack"} hidden=${isBusy} onSubmit=${act((/** @type {{ code: string }} */ form) => enter(code ?? form.code))}>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
        ${!code && html`<p>${t`Scan your card with the camera, or type its code.`}</p><${CodeField} label=${t`The code`} />`}
        ${profile && !profile.isPupil && html`<p class="typed">${t`${playerName(profile)} stays on this device too.`}</p>`}
        <button class="button primary big">${t`Use this card`}</button>
      </form>
    <//>`;
}
