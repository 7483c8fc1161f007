// Adding pupils: a list is pasted, and what was understood of it is shown before anyone is made.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { Page, Panel, Waiting } from "../parts/frame.js";
import { go } from "../routes.js";
import { html, useAct, useEffect, useState } from "../ui.js";
import { useGroup } from "./reading.js";

/** @import { OhNoError, Register } from "../sdk/index.js" */

/** A paste is read at once. Typing is read when it pauses, as the service limits how often it is asked. */
const PAUSE_MS = 1200;
/** @type {Record<string, string>} */
const WHY = { HEADING: t`a heading`, NO_NAME: t`no name`, TOO_LONG: t`too long` };

/**
 * Give what the service makes of this text. While an answer is awaited, the last one is given, as stale.
 * @param {{ text: string, typed: boolean }} input
 * @returns {{ register?: Register, error?: OhNoError, stale: boolean }}
 */
function useRegister({ text, typed }) {
  const [read, setRead] = useState({ text: "" });
  useEffect(() => {
    if (!text.trim()) return setRead({ text });
    const stop = new AbortController();
    const show = (/** @type {object} */ found) => stop.signal.aborted || setRead({ text, ...found });
    const ask = () =>
      api.readRegister({ text }, { effort: "patiently", signal: stop.signal }).then(
        (register) => show({ register }),
        (error) => show({ error }),
      );
    const timer = setTimeout(ask, typed ? PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [text]);
  return { ...read, stale: read.text !== text };
}

/** @param {{ id: string }} props */
export function AddPupils({ id }) {
  const { whole, error: noGroup } = useGroup(id);
  const [input, setInput] = useState({ text: "", typed: false });
  const { register, error, stale } = useRegister(input);
  const act = useAct(undefined);
  if (!whole) return html`<${Page} title=${t`Add pupils`}><${Waiting} error=${noGroup} /><//>`;
  const { names = [], skipped = [] } = register ?? {};
  const taken = new Set(whole.members.map(({ player }) => player.displayName?.toLowerCase()));
  const note = (/** @type {any} */ { target: { value } }) =>
    setInput({ text: value, typed: Math.abs(value.length - input.text.length) < 3 });
  async function add() {
    await api.addPupils({ groupId: id, names: names.map(({ name }) => name) }, { effort: "patiently" });
    go(`groups/${id}/cards`, { replace: true });
  }
  const child = (/** @type {Register["names"][number]} */ { name, repeated }) => {
    const warning = taken.has(name.toLowerCase())
      ? t`Already in the group`
      : repeated && t`More than one has this name`;
    return html`<li>${name}${warning && html`<small class="problem">${warning}</small>`}</li>`;
  };
  const line = (/** @type {Register["skipped"][number]} */ each) =>
    html`<li>${each.text}<small>${t`Line ${each.line}: ${WHY[each.reason] ?? WHY.NO_NAME}`}</small></li>`;
  return html`
    <${Page} title=${t`Add pupils`} back="groups/${id}">
      <${Panel}>
        <label class="field">${t`Paste or type the class list`}
          <textarea rows="7" autocomplete="off" spellcheck=${false} onInput=${note} />
        </label>
        <small>${t`One child on each line. First names are enough. To correct a name, change it here.`}</small>
      <//>
      ${error && html`<p class="panel problem" role="alert">${error.userMessage}</p>`}
      ${
        register &&
        html`
        <${Panel}>
          <h2 role="status">${t`${names.length} name found|${names.length} names found`}</h2>
          ${names.length > 0 && html`<ol class="register typed">${names.map(child)}</ol>`}
          ${skipped.length > 0 && html`<h3>${t`Left out`}</h3><ul class="list typed">${skipped.map(line)}</ul>`}
        <//>`
      }
      ${
        names.length > 0 &&
        html`<button class="button primary big afloat" disabled=${stale} onClick=${act(add)}>${t`Add ${names.length} pupil|Add ${names.length} pupils`}</button>`
      }
    <//>`;
}
