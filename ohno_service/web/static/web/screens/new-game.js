// Setting up a game: against bots, with people I invite, or with whoever is looking for one.

import { mutate, newKey } from "../net/api.js";
import { Choice, Switch } from "../parts/controls.js";
import { Page, Panel } from "../parts/frame.js";
import { openGame } from "../routes.js";
import { html, useAct, useQuery, useState } from "../ui.js";
import { LEVELS } from "../words.js";

const COMPANY = [
  ["invited", "People I invite", "💌"],
  ["bots", "Bots", "🤖"],
  ["anyone", "Anyone", "🌍"],
];
const SEATS = [2, 3, 4, 5].map((count) => [count, count]);
const CLOCKS = [
  [120, "2 min"],
  [86400, "1 day"],
  [3 * 86400, "3 days"],
  [null, "No limit"],
];
const BUTTONS = { invited: "Make the game", bots: "Deal the cards", anyone: "Find players" };

function create({ company, seats, level, turnSeconds, hints, anySetPlaysAgain, rated, botsFill }) {
  const table = { seats: ["Int!", seats], turnSeconds: ["Int", company === "bots" ? null : turnSeconds] };
  if (company === "anyone") {
    const wishes = { rated: ["Boolean", rated], botsAfterSeconds: ["Int", botsFill && !rated ? 60 : null] };
    return mutate("findGame", { ...table, ...wishes }, "{ id }");
  }
  const own = {
    bots: ["[BotLevel!]", company === "bots" ? Array(seats - 1).fill(level) : []],
    rules: ["RulesInput", { hints, anySetPlaysAgain }],
    idempotencyKey: ["String", newKey()],
  };
  return mutate("createGame", { ...table, ...own }, "{ id }", { retry: true });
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
  const { data } = useQuery("query MayMeet { account { mayMeetStrangers } }");
  const act = useAct();
  const bind = (name) => ({
    value: setup[name],
    on: setup[name],
    set: (value) => setSetup({ ...setup, [name]: value }),
  });
  const { company } = setup;
  const rated = setup.rated && setup.turnSeconds !== null;
  return html`
    <${Page} title="New game">
      <${Panel}>
        <${Choice} label="Play with" options=${COMPANY.slice(0, data?.account.mayMeetStrangers ? 3 : 2)} ...${bind("company")} />
        <${Choice} label="Players, counting you" options=${SEATS} ...${bind("seats")} />
        ${
          company === "bots"
            ? html`<${Choice} label="How good are the bots?" options=${LEVELS} ...${bind("level")} />`
            : html`<${Choice} label="Time for each move" options=${CLOCKS} ...${bind("turnSeconds")} />`
        }
      <//>
      <${Panel} title="House rules">
        ${
          company === "anyone"
            ? html`
            ${setup.turnSeconds === 120 && html`<p>A quick game never pauses, not even for quiet hours or a vacation.</p>`}
            ${setup.turnSeconds && html`<${Switch} label="Rated" note="Play for rating points, with no hints" ...${bind("rated")} />`}
            ${!rated && html`<${Switch} label="Let bots fill in" note="If nobody comes within a minute" ...${bind("botsFill")} />`}`
            : html`
            <${Switch} label="Hints" note="Anyone may ask for a good move" ...${bind("hints")} />
            <${Switch} label="Any set goes again" note="Even one made by a card you did not ask for" ...${bind("anySetPlaysAgain")} />`
        }
      <//>
      <button class="button primary big" onClick=${act(async () => openGame(await create({ ...setup, rated }), { replace: true }))}>${BUTTONS[company]}</button>
    <//>`;
}
