// Adding pupils: a list is pasted, and what was understood of it is shown before anyone is made.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { Page, Panel, Waiting } from "../parts/frame.js";
import { go } from "../routes.js";
import { html, useAct, useEffect, useState } from "../ui.js";
import { useGroup } from "./reading.js";
import { Columns, Names, rowsLeftOut } from "./register-table.js";

/** @import { OhNoError, Register } from "../sdk/index.js" */
/** @import { Answers } from "./register-table.js" */

/** A paste is read at once. Typing is read when it pauses, as the service limits how often it is asked. */
const PAUSE_MS = 1200;
/** @type {Record<string, string>} */
const QUESTIONS = {
  WHICH_COLUMNS: t`Which columns hold the names? Tap them, the first name first.`,
  WHICH_ORDER: t`Does each name begin with the first name?`,
  WHICH_ROWS: t`Untick any line that is not a child.`,
};

/**
 * Give what the service makes of this text. While a reply is awaited, the last one is given, as stale.
 * @param {{ text: string, typed: boolean, answers: Answers }} input
 * @returns {{ register?: Register, error?: OhNoError, stale: boolean }}
 */
function useRegister(input) {
  const [read, setRead] = useState({ input });
  useEffect(() => {
    const { text, typed, answers } = input;
    if (!text.trim()) return setRead({ input });
    if (answers.nameColumns?.length === 0) return;
    const stop = new AbortController();
    const show = (/** @type {object} */ found) => stop.signal.aborted || setRead({ input, ...found });
    const ask = () =>
      api.readRegister({ text, ...answers }, { effort: "patiently", signal: stop.signal }).then(
        (register) => show({ register }),
        (error) => show({ error }),
      );
    const timer = setTimeout(ask, typed ? PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [input]);
  return { ...read, stale: read.input !== input };
}

/** @param {{ register: Register, answers: Answers, answer: (changes: Answers) => void }} props */
function Question({ register, answers, answer }) {
  const { doubt, rows, nameColumns, surnameFirst } = register;
  const agreed = doubt === "WHICH_COLUMNS" ? { nameColumns } : doubt === "WHICH_ORDER" && { surnameFirst };
  return html`
    ${doubt && html`<p class="question" role="alert">${QUESTIONS[doubt] ?? QUESTIONS.WHICH_ROWS}</p>`}
    ${rows.some(({ length }) => length > 1) && html`<${Columns} register=${register} answers=${answers} answer=${answer} />`}
    <div class="row">
      ${agreed && html`<button class="button primary" onClick=${() => answer(agreed)}>${t`The names below are right`}</button>`}
      <button class="button" onClick=${() => answer({ surnameFirst: !surnameFirst })}>${t`Swap first and last names`}</button>
    </div>`;
}

/** @param {{ id: string }} props */
export function AddPupils({ id }) {
  const { whole, error: noGroup } = useGroup(id);
  const [input, setInput] = useState({ text: "", typed: false, answers: {} });
  const [corrected, setCorrected] = useState({});
  const { register, error, stale } = useRegister(input);
  const act = useAct(undefined);
  if (!whole) return html`<${Page} title=${t`Add pupils`}><${Waiting} error=${noGroup} /><//>`;

  /** Answers and corrections name rows, so they hold only while text is added at the end. @param {any} event */
  function note({ target: { value } }) {
    const isLonger = input.text && value.startsWith(input.text);
    if (!isLonger) setCorrected({});
    setInput({
      text: value,
      typed: Math.abs(value.length - input.text.length) < 3,
      answers: isLonger ? input.answers : {},
    });
  }
  const answer = (/** @type {Answers} */ changes) =>
    setInput({ ...input, typed: false, answers: { ...input.answers, ...changes } });
  const correct = (/** @type {number} */ row, /** @type {string} */ name) =>
    setCorrected({ ...corrected, [row]: name });
  const unticked = input.answers.skipRows ?? (register ? rowsLeftOut(register) : []);
  const byRow = { ...Object.fromEntries((register?.names ?? []).map(({ row, name }) => [row, name])), ...corrected };
  const names = Object.entries(byRow)
    .filter(([row, name]) => name.trim() && !unticked.includes(Number(row)))
    .map(([, name]) => name);
  const taken = new Set(
    whole.members.filter(({ role }) => role === "PUPIL").map(({ player }) => player.displayName?.toLowerCase()),
  );
  // The ticks are in plain sight, so adding the pupils answers that question. The other two need a tap.
  const mustAnswer = register?.doubt && register.doubt !== "WHICH_ROWS";
  async function add() {
    const cards = await api.addPupils({ groupId: id, names }, { effort: "patiently" });
    const onlyNew = taken.size ? `/${cards.map(({ player }) => player.id).join()}` : "";
    go(`groups/${id}/cards${onlyNew}`, { replace: true });
  }
  return html`
    <${Page} title=${t`Add pupils`} back="groups/${id}">
      <${Panel}>
        <label class="field">${t`Paste or type the class list`}
          <textarea rows="7" autocomplete="off" spellcheck=${false} onInput=${note} />
        </label>
        <small>${t`One child on each line. First names are enough.`}</small>
      <//>
      ${error && html`<p class="panel problem" role="alert">${error.userMessage}</p>`}
      ${
        register &&
        html`
        <${Panel}>
          <h2 role="status">${t`${names.length} name found|${names.length} names found`}</h2>
          <${Question} register=${register} answers=${input.answers} answer=${answer} />
          <${Names} register=${register} unticked=${unticked} corrected=${corrected} taken=${taken} answer=${answer} correct=${correct} />
        <//>`
      }
      ${
        register &&
        names.length > 0 &&
        html`<button class="button primary big afloat" disabled=${stale || mustAnswer} onClick=${act(add)}>${t`Add ${names.length} pupil|Add ${names.length} pupils`}</button>`
      }
    <//>`;
}
