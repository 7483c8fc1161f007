// My profile, alerts, vacation and account.

import { t } from "../language.js";
import { api, ohno } from "../net/client.js";
import { SETTINGS } from "../net/fields.js";
import { canPush, setPushes } from "../net/push.js";
import { Account } from "../parts/account.js";
import { Field, Switch } from "../parts/controls.js";
import { Page, Panel, Waiting } from "../parts/frame.js";
import { LanguageChoice } from "../parts/language-choice.js";
import { NoAlertsHere } from "../parts/moving.js";
import { NameForm, Picture, QuietHours } from "../parts/player-settings.js";
import { TablePreferences } from "../parts/preferences.js";
import { SignOut } from "../parts/sign-out.js";
import { html, useAct, useCell, useQuery } from "../ui.js";
import { date, days, playerName } from "../words.js";
import { suggestName } from "./welcome.js";

const MINE = `query Settings {
  me ${SETTINGS}
  account { email isGuest isMinor }
  alertPreferences { channel enabled }
}`;
const DAY = 86400;

function Alerts({ profile, data, act }) {
  const mailed = data.alertPreferences.some(({ channel, enabled }) => channel === "EMAIL" && enabled);
  const setMail = (on) => api.setAlertPreferences({ changes: [{ channel: "EMAIL", enabled: on ? null : false }] });
  return html`
    <${Panel} title=${t`Alerts`}>
      ${
        canPush
          ? html`<${Switch} label=${t`Tell me when it’s my turn`} note=${t`On this device`} on=${Boolean(profile.pushes)} set=${act(setPushes)} />`
          : html`<${NoAlertsHere} isGuest=${data.account.isGuest} isChild=${profile.isChild} />`
      }
      ${data.account.email && html`<${Switch} label=${t`Reminders by mail`} on=${mailed} set=${act(setMail)} />`}
    <//>`;
}

function Vacation({ me, act }) {
  const left = Math.round(me.vacationSecondsLeft / DAY);
  // The last day may be a little short. The minute allows for an error in our clock.
  const end = (days) => new Date(ohno.serverNow() + Math.min(days * DAY, me.vacationSecondsLeft - 60) * 1000);
  const start = ({ days }) =>
    api.startVacation({ until: end(days) });
  return html`
    <${Panel} title=${t`Vacation`}>
      ${
        me.vacationUntil
          ? html`
          <p>${t`Your clocks stand still until ${date(me.vacationUntil, { dateStyle: "long" })}.`}</p>
          <button class="button" onClick=${act(() => api.endVacation())}>${t`End my vacation`}</button>`
          : html`
          <p>${t`Stop your clocks while you are away, except in games with strangers that have a short clock. You have ${days(left)} left this year.`}</p>
          ${
            left > 0 &&
            html`
            <form class="row bottom" onSubmit=${act(start)}>
              <${Field} label=${t`Days away`} name="days" type="number" min="1" max=${left} initial=${Math.min(left, 3)} required />
              <button class="button">${t`Start vacation`}</button>
            </form>`
          }`
      }
    <//>`;
}

export function Settings({ profile }) {
  const { data, error, reload } = useQuery(MINE, {}, { live: ({ me, caughtUp }) => me || caughtUp });
  const isOffline = useCell(ohno.status).connection === "offline";
  const act = useAct(reload);
  if (!data) return html`<${Page} title=${t`Settings`}><${Waiting} error=${error} />${(isOffline || error) && html`<${SignOut} profile=${profile} />`}<//>`;
  const { me } = data;
  const save = (changes) => api.updateMe(changes).finally(reload);
  const rename = async () => save({ displayName: await suggestName() });
  return html`
    <${Page} title=${t`Settings`}>
      <${Panel} title=${playerName(me)}>
        <${Picture} player=${me} save=${save} />
        ${
          profile.isChild
            ? !profile.isPupil && html`<button class="button" onClick=${act(rename)}>${t`Give me a new name`}</button>`
            : html`<${NameForm} player=${me} save=${save} />`
        }
      <//>
      <${Panel} title=${t`At the table`}>
        <${LanguageChoice} />
        <${TablePreferences} />
        <${Switch} label=${t`Play forced moves for me`} note=${t`When there is only one thing to do`} on=${me.playForcedMoves}
          set=${act((on) => save({ playForcedMoves: on }))} />
        ${
          !data.account.isMinor &&
          html`
          <${Switch} label=${t`Let those who know me watch`} note=${t`Everyone at the table has to allow it. A watcher never sees a hand.`} on=${me.friendsMayWatch}
            set=${act((on) => save({ friendsMayWatch: on }))} />`
        }
      <//>
      <${Alerts} profile=${profile} data=${data} act=${act} />
      ${!profile.isChild && html`<${QuietHours} player=${me} save=${save} />`}
      ${!profile.isPupil && html`<${Vacation} me=${me} act=${act} />`}
      <${Account} profile=${profile} data=${data} act=${act} />
    <//>`;
}
