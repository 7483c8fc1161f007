// What a device says once a child's profile has been signed out of it.

import { t } from "../language.js";
import { profiles } from "../net/client.js";
import { html } from "../ui.js";
import { Sign } from "./frame.js";

export const AskAGrownUp = () =>
  profiles.get().childLeft &&
  html`
  <section class="panel stack" role="status">
    <h2><${Sign} of="GROWN_UP" /> ${t`Ask a grown-up`}</h2>
    <p>${t`A child’s profile was signed out here. Its games are safe, and a grown-up can bring it back.`}</p>
    <small>${t`A new guest here counts as a child. If you are a grown-up, sign in.`}</small>
    <a class="button" href="#/pair">${t`I have a pairing code`}</a>
  </section>`;
