// The choice between the quick game and the full one.

import { ownCell } from "../kept.js";
import { t } from "../language.js";
import { html } from "../ui.js";
import { Choice } from "./controls.js";

const LENGTHS = [
  [true, t`Quick game`, "FEW_CARDS"],
  [false, t`Full game`, "MANY_CARDS"],
];

/** The length that this profile chose last. A game that one tap starts, such as Play a bot, has it too. */
export const usualLength = ownCell("length", { quick: false });

/** @param {{ value: boolean, set: (quick: boolean) => void }} props */
export const GameLength = ({ value, set }) =>
  html`<${Choice} label=${t`How long a game?`} kind="lengths" options=${LENGTHS} value=${value} set=${set} />`;
