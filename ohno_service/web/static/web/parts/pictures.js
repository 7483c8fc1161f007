// Cards and players as pictures.

import { t } from "../language.js";
import { classes, html } from "../ui.js";
import { AVATARS, CARDS, cardCount, grouped, many, playerName } from "../words.js";

/** With no `card`, it lies face down. */
export const Card = ({ card, size = "", children }) => html`
  <span class="card ${card ?? "back"} ${size}" aria-hidden="true">
    <span class="face">${card ? CARDS[card][0] : "🐾"}</span>${children}
  </span>`;

export const Cards = ({ cards }) => html`
  <span class="cards" role="img" aria-label=${
    grouped(cards)
      .map(([card, count]) => cardCount(count, card))
      .join(", ") || t`No cards`
  }>
    ${grouped(cards).flatMap(([card, count]) => Array.from({ length: count }, () => html`<${Card} card=${card} size="small" />`))}
  </span>`;

export const Sets = ({ sets }) => html`
  <span class="cards sets">
    ${sets.map(
      ({ card, covered }) => html`
      <span key=${card} data-card=${card} class=${classes("set", { covered })} role="img" aria-label=${covered ? t`Covered set of ${many(card)}` : t`Set of ${many(card)}`}>
        <${Card} card=${card} size="small" />${covered && html`<${Card} card="OH_NO" size="small" />`}
      </span>`,
    )}
  </span>`;

/** Of a player or a seat. */
export function Avatar({ of, size = "" }) {
  const avatar = of.picture ?? of.avatar ?? of.player?.avatar;
  const tint = Object.keys(AVATARS).indexOf(avatar);
  const robot = of.bot && avatar ? "robot" : "";
  return html`<span class="avatar tint-${(tint + 6) % 6} ${size} ${robot}" aria-hidden="true">${AVATARS[avatar] ?? (of.bot ? "🤖" : "🙂")}</span>`;
}

export const Person = ({ of, name = playerName(of), note, children }) => html`
  <li class="person">
    <${Avatar} of=${of} /><span class="grow"><b>${name}</b>${note && html`<small>${note}</small>`}</span>${children}
  </li>`;

export const Fan = () =>
  html`<div class="fan">${["FOX", "FROG", "OH_NO", "PANDA", "LION"].map((card) => html`<${Card} card=${card} />`)}</div>`;
