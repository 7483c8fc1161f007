// A link as a QR code.

import { t } from "../language.js";
import { html, useMemo } from "../ui.js";
import { encode } from "../vendor/uqr.js";

/** @param {{ text: string, label?: string }} props */
export function QrCode({ text, label = t`QR code of the invite link` }) {
  /** @type {{ size: number, data: boolean[][] }} */
  const { size, data } = useMemo(() => encode(text, { ecc: "M", border: 4 }), [text]);
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label=${label}><path d=${path} /></svg>`;
}
