// Setting up a game round this one device: a picture for each player, oldest first.

import { companies } from "../game/company.js";
import { t } from "../language.js";
import { api, ohno, profiles } from "../net/client.js";
import { Choice } from "../parts/controls.js";
import { Emoji, Icon, Page, Panel } from "../parts/frame.js";
import { Avatar } from "../parts/pictures.js";
import { openGame } from "../routes.js";
import { html, useAct, useState } from "../ui.js";
import { AVATAR_NAMES, AVATARS, playerName } from "../words.js";
import { thisYear } from "./welcome.js";

/** @typedef {{ avatar: import("../sdk/index.js").Avatar, id?: string, token?: string, displayName?: string, grownUp?: boolean }} Person */

const MOST_SEATS = 5;

/**
 * Fills in `person`, so that a second try after a failure makes nobody twice.
 * Someone new counts as a child unless marked, so that no stranger is matched with them later.
 * @param {Person} person
 */
async function enrol(person) {
  const { displayName, grownUp, avatar } = person;
  const about = { displayName, birthYear: grownUp ? null : thisYear() };
  const { id, token } = await ohno.playAsGuest(about, { select: !profiles.current() });
  Object.assign(person, { id, token });
  Object.assign(person, await api.updateMe({ avatar }, { as: id }));
}

/**
 * @param {Person[]} people
 * @param {number} bots
 * @param {number} farAway
 */
async function deal(people, bots, farAway) {
  for (const person of people) if (!person.token) await enrol(person);
  const host = people.find(({ id }) => id === profiles.current()?.id) ?? people[0];
  const setup = {
    seats: people.length + bots + farAway,
    bots: Array(bots).fill("EASY"),
    turnSeconds: 0,
    autoStart: false,
  };
  const game = await api.createGame(setup, { as: host.id });
  for (const { id } of people.filter((each) => each !== host))
    await api.joinGame({ inviteCode: game.inviteCode ?? "" }, { as: id });
  const order = people.flatMap(({ id }) => id ?? []);
  companies.change({ [game.id]: order });
  if (!farAway) await api.startGame({ gameId: game.id, order }, { as: host.id });
  openGame(game, { replace: true });
}

/** @param {{ person: Person, number: number, moveUp: () => void, remove: () => void }} props */
function Row({ person, number, moveUp, remove }) {
  const [grownUp, setGrownUp] = useState(Boolean(person.grownUp));
  const turn = () => {
    person.grownUp = !grownUp;
    setGrownUp(!grownUp);
  };
  const name = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    person.displayName = target.value;
  };
  return html`
    <li class="person">
      <${Avatar} of=${person} />
      ${
        person.token
          ? html`<b class="grow">${playerName(person)}</b>`
          : html`
          <input class="grow" aria-label=${t`Name of player ${number}`} placeholder=${t`Name`} maxlength="40" defaultValue=${person.displayName} onInput=${name} />
          <button class="round" aria-label=${t`Player ${number} is a grown-up`} aria-pressed=${grownUp} onClick=${turn}><${Emoji} of=${grownUp ? "🧑" : "🧒"} /></button>`
      }
      ${number > 1 && html`<button class="round" aria-label=${t`Player ${number} is older`} onClick=${moveUp}><${Emoji} of="⬆️" /></button>`}
      <button class="round" aria-label=${t`Take out player ${number}`} onClick=${remove}><${Icon} name="close" /></button>
    </li>`;
}

export function Together() {
  const [people, setPeople] = useState(/** @type {Person[]} */ ([]));
  const [bots, setBots] = useState(0);
  const [farAway, setFarAway] = useState(0);
  const act = useAct();
  const free = MOST_SEATS - people.length - bots - farAway;
  /** @type {Person[]} */
  const known = profiles
    .get()
    .all.filter((/** @type {Person} */ { id }) => !people.some((/** @type {Person} */ each) => each.id === id));
  const unused = /** @type {Person["avatar"][]} */ (Object.keys(AVATARS)).filter(
    (avatar) => ![...known, ...people].some((each) => each.avatar === avatar),
  );
  const counts = (/** @type {number} */ now) =>
    Array.from({ length: Math.min(4, now + free + 1) }, (_, count) => [count, count]);
  const add = (/** @type {Person} */ person, /** @type {string} */ label) => html`
    <button class="tool" aria-label=${t`Add ${label}`} onClick=${() => setPeople([...people, person])}><${Avatar} of=${person} />${person.displayName}</button>`;
  const rows = people.map((/** @type {Person} */ person, /** @type {number} */ index) => {
    const others = people.filter((/** @type {Person} */ each) => each !== person);
    const moveUp = () => setPeople([...others.slice(0, index - 1), person, ...others.slice(index - 1)]);
    return html`<${Row} key=${person.id ?? person.avatar} person=${person} number=${index + 1} moveUp=${moveUp} remove=${() => setPeople(others)} />`;
  });
  return html`
    <${Page} title=${t`Play together here`}>
      ${people.length > 0 && html`<${Panel} title=${t`Oldest first`}><ol class="list">${rows}</ol><//>`}
      ${
        free > 0 &&
        html`
        <${Panel} title=${t`Tap a picture for each player`}>
          <div class="emotes">
            ${known.map((person) => add(person, playerName(person)))}
            ${unused.map((avatar) => add({ avatar }, AVATAR_NAMES[/** @type {keyof typeof AVATARS} */ (avatar)]))}
          </div>
        <//>`
      }
      ${
        people.length > 1 &&
        html`
        <${Panel}>
          <${Choice} label=${t`Bots`} options=${counts(bots)} value=${bots} set=${setBots} />
          <${Choice} label=${t`Seats for people far away`} options=${counts(farAway)} value=${farAway} set=${setFarAway} />
        <//>
        <button class="button primary big" onClick=${act(() => deal(people, bots, farAway))}>${farAway ? t`Make the game` : t`Deal the cards`}</button>`
      }
    <//>`;
}
