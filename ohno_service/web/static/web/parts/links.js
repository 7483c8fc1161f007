// The operator's privacy, terms and support pages.

import { t } from "../language.js";
import { ohno } from "../net/client.js";
import { html, useCell } from "../ui.js";

export function Links() {
  const links = useCell(ohno.status).meta?.links;
  const shown = [
    [t`Privacy`, links?.privacy],
    [t`Terms`, links?.terms],
    [t`Support`, links?.support],
  ].filter(([, href]) => href);
  if (shown.length === 0) return null;
  return html`
    <nav class="row links" aria-label=${t`About this service`}>
      ${shown.map(([label, href]) => html`<a class="button quiet slim" href=${href} target="_blank" rel="noopener noreferrer">${label}</a>`)}
    </nav>`;
}
