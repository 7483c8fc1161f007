// Cards and players as pictures.

import { t } from "../language.js";
import { classes, html } from "../ui.js";
import { AVATAR_NAMES, cardCount, grouped, many, playerName } from "../words.js";
import { Sign, pictureUrl } from "./frame.js";

/** With no `card`, it lies face down. */
export const Card = ({ card, size = "", children }) => html`
  <span class="card ${card ?? "back"} ${size}" aria-hidden="true">
    <img alt="" src=${pictureUrl(`cards/${card ?? "BACK"}`)} />${children}
  </span>`;

export const Cards = ({ cards }) => html`
  <span class="cards" role="img" aria-label=${
    grouped(cards)
      .map(([card, count]) => cardCount(count, card))
      .join(", ") || t`No cards`
  }>
    ${grouped(cards).flatMap(([card, count]) => Array.from({ length: count }, () => html`<${Card} card=${card} size="small" />`))}
  </span>`;

export const LaidSet = ({ card, covered, hinted = false }) => html`
  <span data-card=${card} class=${classes("set", { covered, hinted })} role="img" aria-label=${covered ? t`Covered set of ${many(card)}` : t`Set of ${many(card)}`}>
    <${Card} card=${card} size="small" />${covered && html`<${Card} card="OH_NO" size="small" />`}
  </span>`;

export const Sets = ({ sets }) => html`<span class="cards sets">${sets.map((set) => html`<${LaidSet} key=${set.card} ...${set} />`)}</span>`;

/** Of a player or a seat. */
export function Avatar({ of, size = "" }) {
  const avatar = of.picture ?? of.avatar ?? of.player?.avatar;
  const picture = avatar in AVATAR_NAMES ? `avatars/${avatar}` : "signs/NOBODY";
  return html`<span class="avatar ${size}" aria-hidden="true"><img alt="" src=${pictureUrl(picture)} />${of.bot && html`<${Sign} of="BOT" />`}</span>`;
}

export const Person = ({ of, name = playerName(of), note, children }) => html`
  <li class="person">
    <${Avatar} of=${of} /><span class="grow"><b>${name}</b>${note && html`<small>${note}</small>`}</span>
    <span class="actions">${children}</span>
  </li>`;

export const Fan = () =>
  html`<div class="fan">${["FOX", "FROG", "OH_NO", "PANDA", "LION"].map((card) => html`<${Card} card=${card} />`)}</div>`;
