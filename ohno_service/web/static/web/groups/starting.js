// Starting a season: its settings are ready, so the sheet needs only one more tap.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { Choice, Field, Switch } from "../parts/controls.js";
import { Sheet, Sign } from "../parts/frame.js";
import { GameLength } from "../parts/game-length.js";
import { go } from "../routes.js";
import { html, useState } from "../ui.js";
import { days, duration, playerName } from "../words.js";
import { withAttendance } from "./attendance.js";

/** @import { Member, Season } from "../sdk/index.js" */
/** @import { Act, Whole } from "./reading.js" */

/** @typedef {Pick<Season, "rounds" | "tableSize" | "pairing" | "turnSeconds" | "roundSeconds"> & { quick: boolean, out: string[] }} Setup */

const DAY = 86400;
const MOST_NAMED = 8;
const SIZES = [2, 3, 4, 5].map((count) => [count, count]);
const PAIRINGS = [
  ["ROUND_ROBIN", t`Meet everyone`, "AGAIN"],
  ["SWISS", t`Like stars together`, "STAR"],
];
const IN_A_LESSON = { turn: [30, 60, 120], round: [300, 600, 900] };
const ACROSS_DAYS = { turn: [120, DAY, 3 * DAY], round: [900, 3 * DAY, 7 * DAY] };

/** @type {(choices: number[], chosen: number | null) => unknown[]} */
const clocks = (choices, chosen) => [
  ...[...new Set(chosen ? [...choices, chosen] : choices)]
    .sort((a, b) => a - b)
    .map((seconds) => [seconds, seconds % DAY ? duration(seconds) : days(seconds / DAY)]),
  [null, t`No limit`],
];

/**
 * Give the last season's settings and players, with anyone who has joined since, or those that suit a lesson or a league. A teacher does not play.
 * @param {Whole} whole
 * @param {Season | undefined} last
 * @returns {Setup}
 */
function usual({ group, members }, last) {
  const sitsOut = (/** @type {Member} */ { player, role, since }) => {
    const standing = last?.standings.find((each) => each.player.id === player.id);
    if (standing) return !standing.playing;
    // The board offers each new pupil during a season, so leaving one out was a choice too.
    const chosenAt = (role === "PUPIL" && last?.endedAt) || last?.createdAt;
    return (chosenAt && since <= chosenAt) || (role === "ORGANISER" && Boolean(last || group.pupilCount));
  };
  const out = members.filter(sitsOut).map(({ player }) => player.id);
  const { rounds, tableSize, pairing, turnSeconds, roundSeconds } = last ?? {
    tableSize: 2,
    pairing: "ROUND_ROBIN",
    ...(group.pupilCount
      ? { rounds: 3, turnSeconds: 60, roundSeconds: 600 }
      : { rounds: Math.max(3, Math.min(members.length - 1, 5)), turnSeconds: DAY, roundSeconds: null }),
  };
  const quick = last?.rules.quick ?? group.pupilCount > 0;
  return { rounds, tableSize, pairing, turnSeconds, roundSeconds, quick, out };
}

/**
 * @param {Whole} whole
 * @param {Setup} setup
 */
async function start({ group, members }, { out, quick, ...setup }) {
  const playerIds = members.map(({ player }) => player.id).filter((id) => !out.includes(id));
  const season = await api.startSeason({ groupId: group.id, playerIds, rules: { quick }, ...setup });
  go(group.pupilCount ? `seasons/${season.id}/tables` : `groups/${group.id}`);
}

/** @param {{ whole: Whole, last?: Season, act: Act, close: () => void }} props */
function SetupSheet({ whole, last, act, close }) {
  const [setup, setSetup] = useState(() => usual(whole, last));
  const bind = (/** @type {keyof Setup} */ name) => ({
    value: setup[name],
    set: (/** @type {unknown} */ value) => setSetup({ ...setup, [name]: value }),
  });
  const { turn, round } = whole.group.pupilCount ? IN_A_LESSON : ACROSS_DAYS;
  const count = whole.members.filter(({ player }) => !setup.out.includes(player.id)).length;
  const row = (/** @type {Member} */ member) => {
    const { player } = member;
    const others = setup.out.filter((/** @type {string} */ id) => id !== player.id);
    const set = (/** @type {boolean} */ on) => setSetup({ ...setup, out: on ? others : [...others, player.id] });
    return html`<${Switch} key=${player.id} label=${withAttendance(member)} on=${!setup.out.includes(player.id)} set=${set} />`;
  };
  const absent = whole.members.filter(({ player, signedIn }) => !signedIn && !setup.out.includes(player.id));
  const leaveOut = () => setSetup({ ...setup, out: [...setup.out, ...absent.map(({ player }) => player.id)] });
  const absentees = html`
    <div class="attendance">
      <p class="typed" role="status">
        ${t`${absent.length} has not signed in|${absent.length} have not signed in`}${absent.length <= MOST_NAMED && `: ${absent.map(({ player }) => playerName(player)).join(", ")}`}
      </p>
      ${count - absent.length >= 2 && html`<button type="button" class="button slim" onClick=${leaveOut}>${t`Leave them out`}</button>`}
    </div>`;
  const submit = (/** @type {{ rounds: string }} */ { rounds }) =>
    start(whole, { ...setup, rounds: Number(rounds) }).then(close);
  return html`
    <${Sheet} title=${t`A new season`} close=${close}>
      <form class="stack" onSubmit=${act(submit)}>
        ${absent.length > 0 && absentees}
        <${Field} label=${t`Rounds`} name="rounds" type="number" min="1" initial=${setup.rounds} required />
        <${GameLength} ...${bind("quick")} />
        <${Choice} label=${t`Players at a table`} options=${SIZES} ...${bind("tableSize")} />
        <${Choice} label=${t`Who meets whom`} options=${PAIRINGS} ...${bind("pairing")} />
        <${Choice} label=${t`Time for each move`} options=${clocks(turn, setup.turnSeconds)} ...${bind("turnSeconds")} />
        <${Choice} label=${t`Time for each round`} options=${clocks(round, setup.roundSeconds)} ...${bind("roundSeconds")} />
        <details class="typed"><summary>${t`Who plays: ${count} of ${whole.members.length}`}</summary>${whole.members.map(row)}</details>
        <button class="button primary big afloat" disabled=${count < 2}>${t`Deal the first round`}</button>
      </form>
    <//>`;
}

/** @param {{ whole: Whole, last?: Season, act: Act, quiet?: boolean }} props */
export function Starting({ whole, last, act, quiet }) {
  const [isOpen, setOpen] = useState(false);
  if (whole.members.length < 2) return html`<p>${t`A season needs two players or more.`}</p>`;
  const again = last?.status === "FINISHED";
  return html`
    ${again && html`<button class="button primary big" onClick=${act(() => start(whole, usual(whole, last)))}><${Sign} of="AGAIN" />${t`Another season`}</button>`}
    <button class="button ${again ? "quiet" : quiet ? "" : "primary big"}" onClick=${() => setOpen(true)}>
      ${again ? t`With other settings` : t`Start a season`}
    </button>
    ${isOpen && html`<${SetupSheet} whole=${whole} last=${last} act=${act} close=${() => setOpen(false)} />`}`;
}
