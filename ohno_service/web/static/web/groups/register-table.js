// A pasted class list as a table, in which the teacher taps the name columns, unticks rows and corrects names.

import { t } from "../language.js";
import { html } from "../ui.js";

/** @import { Register } from "../sdk/index.js" */
/** @typedef {{ nameColumns?: number[], surnameFirst?: boolean, skipRows?: number[] }} Answers */

const MOST_NAME_COLUMNS = 4;

/** @type {(list: number[], item: number) => number[]} */
const toggled = (list, item) => (list.includes(item) ? list.filter((each) => each !== item) : [...list, item]);

/** @param {Register} register */
export const rowsLeftOut = ({ skipped }) => skipped.filter(({ reason }) => reason === "LEFT_OUT").map(({ row }) => row);

/** @param {{ register: Register, answers: Answers, answer: (changes: Answers) => void }} props */
export function Columns({ register: { rows, nameColumns }, answers, answer }) {
  const width = Math.max(...rows.map(({ length }) => length));
  const [places, chosen] = [[...Array(width).keys()], answers.nameColumns ?? nameColumns];
  const marked = (/** @type {number} */ at) => (chosen.includes(at) ? "chosen" : "");
  /** @param {number} at */
  function choose(at) {
    const next = toggled(chosen, at);
    if (next.length <= MOST_NAME_COLUMNS) answer({ nameColumns: next, surnameFirst: undefined });
  }
  const head = (/** @type {number} */ at) => html`
    <th class=${marked(at)} scope="col">
      <button class="button slim" aria-pressed=${chosen.includes(at)} onClick=${() => choose(at)}>${t`Column ${at + 1}`}</button>
    </th>`;
  const row = (/** @type {string[]} */ cells) =>
    html`<tr>${places.map((at) => html`<td class=${marked(at)} onClick=${() => choose(at)}>${cells[at]}</td>`)}</tr>`;
  return html`
    <div class="columns" role="group" aria-label=${t`The pasted table`}>
      <table class="typed"><thead><tr>${places.map(head)}</tr></thead><tbody>${rows.slice(0, 6).map(row)}</tbody></table>
    </div>`;
}

/**
 * @param {object} props
 * @param {Register} props.register
 * @param {number[]} props.unticked
 * @param {Record<number, string>} props.corrected The names that the teacher has typed, by row.
 * @param {Set<string>} props.taken The names of the group's pupils, in lower case.
 * @param {(changes: Answers) => void} props.answer
 * @param {(row: number, name: string) => void} props.correct
 */
export function Names({ register: { names, skipped }, unticked, corrected, taken, answer, correct }) {
  const lines = [...names, ...skipped.filter(({ reason }) => reason !== "HEADING")].sort((a, b) => a.row - b.row);
  /** @param {(typeof lines)[number]} each */
  function line(each) {
    const { row } = each;
    const [isOut, found] = [unticked.includes(row), "name" in each ? each.name : ""];
    const name = corrected[row] ?? found;
    const isTaken = !isOut && taken.has(name.trim().toLowerCase());
    return html`
      <li key=${row}>
        <input type="checkbox" aria-label=${t`Add line ${each.line}`} checked=${!isOut && Boolean(name.trim())}
          disabled=${!isOut && !name.trim()} onChange=${() => answer({ skipRows: toggled(unticked, row) })} />
        <input aria-label=${t`Name on line ${each.line}`} value=${isOut ? "" : name} disabled=${isOut} autocomplete="off"
          placeholder=${"text" in each ? each.text : found} onInput=${(/** @type {any} */ { target }) => correct(row, target.value)} />
        ${isTaken && html`<small class="problem">${t`Already in the group, so this one gets a number`}</small>`}
        ${!isOut && "name" in each && each.repeated && html`<small class="problem">${t`More than one has this name`}</small>`}
      </li>`;
  }
  return html`<ul class="register typed">${lines.map(line)}</ul>`;
}
