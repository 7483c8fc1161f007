// The settings that a player has for themselves, and a parent for a child.

import { t } from "../language.js";
import { tell } from "../store.js";
import { html, useAct, useState } from "../ui.js";
import { AVATAR_NAMES } from "../words.js";
import { Choice, Field, Switch } from "./controls.js";
import { Panel } from "./frame.js";

const PICTURES = Object.entries(AVATAR_NAMES).map(([avatar, name]) => [avatar, name, `avatars/${avatar}`]);

// A field shows the player's saved value, which may change at any time, until it is edited.
function useEdits(saved) {
  const [edits, setEdits] = useState({});
  const edit = (name, value) => setEdits((latest) => ({ ...latest, [name]: value }));
  const field = (name) => ({ value: edits[name] ?? saved[name] ?? "", onInput: ({ target }) => edit(name, target.value) });
  const drop = (sent) => setEdits((latest) => Object.fromEntries(Object.entries(latest).filter(([name, value]) => sent[name] !== value)));
  return { edits, edit, field, drop };
}

export function Picture({ player, save }) {
  const { edits, edit, drop } = useEdits(player);
  const choose = (avatar) => {
    edit("avatar", avatar);
    save({ avatar })
      .catch((error) => tell(error.userMessage))
      .then(() => drop({ avatar }));
  };
  return html`<${Choice} label=${t`Picture`} kind="pictures" options=${PICTURES} value=${edits.avatar ?? player.avatar} set=${choose} />`;
}

export const BirthYear = (input) => html`
  <${Field} label=${t`Birth year (optional: the oldest goes first)`} name="year" type="number" min="1900" ...${input} />`;

export function NameForm({ player, save }) {
  const act = useAct();
  const { edits, field, drop } = useEdits({ name: player.displayName, year: player.birthYear });
  async function submit() {
    const { name, year } = edits;
    await save({ displayName: name, birthYear: year === undefined ? undefined : year ? Number(year) : null });
    drop(edits);
    tell(t`Saved.`);
  }
  return html`
    <form class="stack" onSubmit=${act(submit)}>
      <${Field} label=${t`Name`} name="name" ...${field("name")} required />
      <${BirthYear} ...${field("year")} />
      <button class="button">${t`Save`}</button>
    </form>`;
}

export function QuietHours({ player: { quietHours, timeZone }, save }) {
  const act = useAct();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const here = zone && zone !== "Etc/Unknown" ? zone : timeZone;
  const { edits, field, drop } = useEdits(quietHours ?? {});
  async function set(hours) {
    await save({ quietHours: hours, timeZone: hours ? here : undefined });
    drop(edits);
    tell(t`Saved.`);
  }
  return html`
    <${Panel} title=${t`Quiet hours`}>
      <${Switch} label=${t`Keep nights quiet`} note=${t`No alerts, and game clocks stand still`} on=${Boolean(quietHours)}
        set=${act((on) => set(on ? { start: "20:00", end: "07:00" } : null))} />
      ${
        quietHours &&
        html`
        <form class="stack" onSubmit=${act(set)}>
          <div class="row">
            <${Field} label=${t`From`} name="start" type="time" ...${field("start")} required />
            <${Field} label=${t`Until`} name="end" type="time" ...${field("end")} required />
          </div>
          <small>${t`In ${timeZone} time.`}${timeZone !== here && t` Saving changes that to ${here}.`}</small>
          <button class="button">${t`Save quiet hours`}</button>
        </form>`
      }
    <//>`;
}
