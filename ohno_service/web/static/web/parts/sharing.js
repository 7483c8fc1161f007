// Showing an invite link, and passing it on by the device's share sheet or clipboard.

import { APP_NAME, t } from "../language.js";
import { tell } from "../store.js";
import { html, useRef } from "../ui.js";
import { spacedCode } from "../words.js";
import { useModule } from "./later.js";

/** @param {{ url: string, code: string }} props */
export function ShareLink({ url, code }) {
  const QrCode = useModule("parts/qr-code.js").exports?.QrCode;
  const field = useRef();
  const canShare = Boolean(navigator.share);
  async function share() {
    if (canShare) return navigator.share({ title: t`Come and play ${APP_NAME}`, url }).catch(() => {});
    field.current.select();
    // A plain-HTTP address has no `navigator.clipboard`.
    const copied = await (navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    tell(copied ? t`Link copied.` : t`Copy the link that is selected.`);
  }
  return html`
    <div class="invite">
      ${QrCode ? html`<${QrCode} text=${url} />` : html`<span class="qr" />`}
      <p>${t`Scan it, or join with the code`} <strong class="code">${spacedCode(code)}</strong></p>
    </div>
    <input ref=${field} id="invite-link" aria-label=${t`Invite link`} readonly value=${url} />
    <button class="button primary" onClick=${share}>${canShare ? t`Share the link` : t`Copy the link`}</button>`;
}
