// Setting up a game: against bots, with people I invite, or with whoever is looking for one.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { useBirthYear } from "../parts/birth-year.js";
import { Choice, Switch } from "../parts/controls.js";
import { Page, Panel } from "../parts/frame.js";
import { GameLength, usualLength } from "../parts/game-length.js";
import { openGame } from "../routes.js";
import { html, useAct, useCell, useQuery, useState } from "../ui.js";
import { LEVELS, days, duration } from "../words.js";

const COMPANY = [
  ["invited", t`People I invite`, "LETTER"],
  ["bots", t`Bots`, "BOT"],
  ["anyone", t`Anyone`, "WORLD"],
];
const SEATS = [2, 3, 4, 5].map((count) => [count, count]);
const CLOCKS = [
  [120, duration(120)],
  [86400, days(1)],
  [3 * 86400, days(3)],
  [null, t`No limit`],
];
const BUTTONS = { invited: t`Make the game`, bots: t`Deal the cards`, anyone: t`Find players` };

function create({ company, seats, level, turnSeconds, hints, anySetPlaysAgain, quick, rated, botsFill }) {
  const table = { seats, turnSeconds: company === "bots" ? null : turnSeconds };
  if (company === "anyone") return api.findGame({ ...table, rules: { quick }, rated, botsAfterSeconds: botsFill && !rated ? 60 : null });
  const bots = company === "bots" ? Array(seats - 1).fill(level) : [];
  return api.createGame({ ...table, bots, rules: { hints, anySetPlaysAgain, quick } });
}

export function NewGame() {
  const [setup, setSetup] = useState({
    company: "invited",
    seats: 2,
    level: "EASY",
    turnSeconds: 86400,
    hints: true,
    anySetPlaysAgain: true,
    rated: false,
    botsFill: true,
  });
  const { data, reload } = useQuery("query MayMeet { account { mayMeetStrangers isChild needsBirthYear } meta { strangers } me { vacationUntil } }");
  const { quick } = useCell(usualLength);
  const act = useAct();
  const birthYear = useBirthYear();
  const bind = (name) => ({
    value: setup[name],
    on: setup[name],
    set: (value) => setSetup({ ...setup, [name]: value }),
  });
  const mayFind = data?.account.mayMeetStrangers && !data.me.vacationUntil;
  const company = setup.company === "anyone" && !mayFind ? "invited" : setup.company;
  const rated = setup.rated && setup.turnSeconds !== null && !quick;
  const start = act(async () => openGame(await create({ ...setup, company, quick, rated }), { replace: true }));
  const startIfAllowed = act(async () => {
    if ((await api.account()).mayMeetStrangers) start();
    else await reload();
  });
  const mustAsk = company === "anyone" && data.account.needsBirthYear;
  return html`
    <${Page} title=${t`New game`}>
      <${Panel}>
        <${Choice} label=${t`Play with`} options=${COMPANY.slice(0, mayFind ? 3 : 2)} ...${bind("company")} value=${company} />
        ${data?.meta.strangers && !data.account.mayMeetStrangers && !data.account.isChild && html`<small role="status">${t`Your birth year says that you are a child. To play with strangers, ask a parent to add you to their family.`}</small>`}
        ${data?.account.mayMeetStrangers && !mayFind && html`<small role="status">${t`To play with strangers, first end your vacation in Settings.`}</small>`}
        <${Choice} label=${t`Players, counting you`} options=${SEATS} ...${bind("seats")} />
        ${
          company === "bots"
            ? html`<${Choice} label=${t`How good are the bots?`} options=${LEVELS} ...${bind("level")} />`
            : html`<${Choice} label=${t`Time for each move`} options=${CLOCKS} ...${bind("turnSeconds")} />`
        }
        <${GameLength} value=${quick} set=${(chosen) => usualLength.change({ quick: chosen })} />
      <//>
      <${Panel} title=${t`House rules`}>
        ${
          company === "anyone"
            ? html`
            ${setup.turnSeconds === 120 && html`<p>${t`A game with so short a clock never pauses, not even for quiet hours or a vacation.`}</p>`}
            ${setup.turnSeconds && !quick && html`<${Switch} label=${t`Rated`} note=${t`Play for rating points, with no hints`} ...${bind("rated")} />`}
            ${!rated && html`<${Switch} label=${t`Let bots fill in`} note=${t`If nobody comes within a minute`} ...${bind("botsFill")} />`}`
            : html`
            <${Switch} label=${t`Hints`} note=${t`Anyone may ask for a good move`} ...${bind("hints")} />
            <${Switch} label=${t`Any set goes again`} note=${t`Even one made by a card you did not ask for`} ...${bind("anySetPlaysAgain")} />`
        }
      <//>
      <button class="button primary big afloat" onClick=${mustAsk ? () => birthYear.askThen(startIfAllowed) : start}>${BUTTONS[company]}</button>
      ${birthYear.sheet}
    <//>`;
}
