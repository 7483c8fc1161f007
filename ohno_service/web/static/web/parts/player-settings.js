// The settings that a player has for themselves, and a parent for a child.

import { t } from "../language.js";
import { tell } from "../store.js";
import { html, useAct, useState } from "../ui.js";
import { AVATAR_NAMES } from "../words.js";
import { Choice, Field, Switch } from "./controls.js";
import { Panel } from "./frame.js";

const PICTURES = Object.entries(AVATAR_NAMES).map(([avatar, name]) => [avatar, name, `avatars/${avatar}`]);

export function Picture({ player, save }) {
  const [avatar, setAvatar] = useState(player.avatar);
  const choose = (chosen) => {
    setAvatar(chosen);
    save({ avatar: chosen }).catch((error) => {
      setAvatar(player.avatar);
      tell(error.userMessage);
    });
  };
  return html`<${Choice} label=${t`Picture`} kind="pictures" options=${PICTURES} value=${avatar} set=${choose} />`;
}

export const BirthYear = ({ initial }) => html`
  <${Field} label=${t`Birth year (optional: the oldest goes first)`} name="year" type="number" min="1900" initial=${initial} />`;

export function NameForm({ player, save }) {
  const act = useAct();
  async function submit({ name, year }) {
    await save({ displayName: name, birthYear: year ? Number(year) : null });
    tell(t`Saved.`);
  }
  return html`
    <form class="stack" onSubmit=${act(submit)}>
      <${Field} label=${t`Name`} name="name" initial=${player.displayName} required />
      <${BirthYear} initial=${player.birthYear} />
      <button class="button">${t`Save`}</button>
    </form>`;
}

export function QuietHours({ player: { quietHours, timeZone }, save }) {
  const act = useAct();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const here = zone && zone !== "Etc/Unknown" ? zone : timeZone;
  const set = (hours) =>
    save({ quietHours: hours, timeZone: hours ? here : timeZone }).then(() => tell(t`Saved.`));
  return html`
    <${Panel} title=${t`Quiet hours`}>
      <${Switch} label=${t`Keep nights quiet`} note=${t`No alerts, and game clocks stand still`} on=${Boolean(quietHours)}
        set=${act((on) => set(on ? { start: "20:00", end: "07:00" } : null))} />
      ${
        quietHours &&
        html`
        <form class="stack" onSubmit=${act(set)}>
          <div class="row">
            <${Field} label=${t`From`} name="start" type="time" initial=${quietHours.start} required />
            <${Field} label=${t`Until`} name="end" type="time" initial=${quietHours.end} required />
          </div>
          <small>${t`In ${timeZone} time.`}${timeZone !== here && t` Saving changes that to ${here}.`}</small>
          <button class="button">${t`Save quiet hours`}</button>
        </form>`
      }
    <//>`;
}
