// The settings that a player has for themselves, and a parent for a child. `save` takes typed arguments.

import { tell } from "../store.js";
import { html, useAct, useState } from "../ui.js";
import { AVATARS } from "../words.js";
import { Choice, Field, Switch } from "./controls.js";
import { Panel } from "./frame.js";

const PICTURES = Object.entries(AVATARS).map(([avatar, picture]) => [avatar, avatar.toLowerCase(), picture]);

export function Picture({ player, save }) {
  const [avatar, setAvatar] = useState(player.avatar);
  const choose = (chosen) => {
    setAvatar(chosen);
    save({ avatar: ["Avatar", chosen] }).catch((error) => {
      setAvatar(player.avatar);
      tell(error.message);
    });
  };
  return html`<${Choice} label="Picture" kind="pictures" options=${PICTURES} value=${avatar} set=${choose} />`;
}

export const BirthYear = ({ initial }) => html`
  <${Field} label="Birth year (optional: the oldest goes first)" name="year" type="number" min="1900" initial=${initial} />`;

export function NameForm({ player, save }) {
  const act = useAct();
  async function submit({ name, year }) {
    await save({ displayName: ["String", name], birthYear: ["Int", year ? Number(year) : null] });
    tell("Saved.");
  }
  return html`
    <form class="stack" onSubmit=${act(submit)}>
      <${Field} label="Name" name="name" initial=${player.displayName} required />
      <${BirthYear} initial=${player.birthYear} />
      <button class="button">Save</button>
    </form>`;
}

export function QuietHours({ player: { quietHours, timeZone }, save }) {
  const act = useAct();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const here = zone && zone !== "Etc/Unknown" ? zone : timeZone;
  const set = (hours) =>
    save({ quietHours: ["QuietHoursInput", hours], timeZone: ["String", hours ? here : timeZone] }).then(() => tell("Saved."));
  return html`
    <${Panel} title="Quiet hours">
      <${Switch} label="Keep nights quiet" note="No alerts, and game clocks stand still" on=${Boolean(quietHours)}
        set=${act((on) => set(on ? { start: "20:00", end: "07:00" } : null))} />
      ${
        quietHours &&
        html`
        <form class="stack" onSubmit=${act(set)}>
          <div class="row">
            <${Field} label="From" name="start" type="time" initial=${quietHours.start} required />
            <${Field} label="Until" name="end" type="time" initial=${quietHours.end} required />
          </div>
          <small>In ${timeZone} time.${timeZone !== here && ` Saving changes that to ${here}.`}</small>
          <button class="button">Save quiet hours</button>
        </form>`
      }
    <//>`;
}
