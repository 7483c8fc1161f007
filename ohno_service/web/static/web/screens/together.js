// Setting up a game round this one device: a picture for each player, oldest first.

import { companyOf, seatCompany } from "../game/company.js";
import { ownCell } from "../kept.js";
import { t } from "../language.js";
import { api, ohno, profiles } from "../net/client.js";
import { Choice } from "../parts/controls.js";
import { Icon, Page, Panel, Sign } from "../parts/frame.js";
import { GameLength, usualLength } from "../parts/game-length.js";
import { Avatar } from "../parts/pictures.js";
import { go, openGame } from "../routes.js";
import { html, useAct, useCell } from "../ui.js";
import { AVATAR_NAMES, playerName } from "../words.js";
import { thisYear } from "./welcome.js";

/** @import { Avatar as AvatarName, Game } from "../sdk/index.js" */

/** @typedef {{ avatar: AvatarName, id?: string, displayName?: string, grownUp?: boolean }} Person */

const MOST_SEATS = 5;
const NO_DRAFT = { people: [], bots: 0, farAway: 0, game: null };

/** What has been filled in, and how far its deal got. So a second try after a failure loses nothing, and makes nothing twice. */
const draft = ownCell("together", NO_DRAFT);

/** @returns {Person[]} */
const drafted = () => draft.get().people;
const edit = (/** @type {object} */ changes) => draft.change({ ...changes, game: null });
/** @type {(index: number, changes: Partial<Person>) => void} */
const editPerson = (index, changes) =>
  edit({ people: drafted().map((each, place) => (place === index ? { ...each, ...changes } : each)) });
/** @type {(profile: Person) => Person} */
const withoutToken = ({ id, avatar, displayName }) => ({ id, avatar, displayName });

/**
 * Set up the same table again.
 * @param {Game} game
 */
export function playAgain({ id, seats, rules }) {
  const people = /** @type {Person[]} */ (companyOf(id)).map(withoutToken);
  const bots = seats.filter(({ bot }) => bot).length;
  edit({ people, bots, farAway: Math.max(0, seats.length - people.length - bots) });
  usualLength.change({ quick: rules.quick });
  go("together");
}

/**
 * Make a profile for someone new. They count as a child unless marked, so that no stranger is matched with them later.
 * @param {Person} person
 * @param {number} index
 */
async function enrol({ id, displayName, grownUp, avatar }, index) {
  const about = { displayName, birthYear: grownUp ? null : thisYear() };
  const profile = (id && profiles.find(id)) || (await ohno.playAsGuest(about, { select: !profiles.current() }));
  if (!id) editPerson(index, { id: profile.id, displayName: profile.displayName });
  if (grownUp !== undefined && profile.avatar !== avatar) await api.updateMe({ avatar }, { as: profile.id });
}

async function deal() {
  for (const [index, person] of drafted().entries()) await enrol(person, index);
  const { bots, farAway } = draft.get();
  const order = drafted().flatMap(({ id }) => id ?? []);
  const host = order.find((id) => id === profiles.current()?.id) ?? order[0];
  const setup = { seats: order.length + bots + farAway, bots: Array(bots).fill("EASY"), turnSeconds: 0 };
  const begun = draft.get().game && (await api.game({ id: draft.get().game }, { as: host }).catch(unlessGone));
  const game = ["WAITING", "ACTIVE"].includes(begun?.status)
    ? begun
    : await api.createGame({ ...setup, rules: usualLength.get(), autoStart: false }, { as: host });
  draft.change({ game: game.id });
  const seated = game.seats.map((/** @type {Game["seats"][0]} */ { player }) => player?.id);
  for (const id of order) if (!seated.includes(id)) await api.joinGame({ inviteCode: game.inviteCode }, { as: id });
  seatCompany(game.id, order);
  if (!farAway && game.status === "WAITING") await api.startGame({ gameId: game.id, order }, { as: host });
  openGame(game, { replace: true });
  draft.change(NO_DRAFT);
}

/** @param {{ code: string }} error */
function unlessGone(error) {
  if (error.code !== "NOT_FOUND") throw error;
}

/** @param {{ person: Person, number: number, moveUp: () => void, remove: () => void }} props */
function Row({ person, number, moveUp, remove }) {
  const { grownUp } = person;
  const turn = () => editPerson(number - 1, { grownUp: !grownUp });
  const name = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    editPerson(number - 1, { displayName: target.value });
  return html`
    <li class="person">
      <${Avatar} of=${person} />
      ${
        person.id
          ? html`<b class="grow">${playerName(person)}</b>`
          : html`<input class="grow" aria-label=${t`Name of player ${number}`} placeholder=${t`Name`} maxlength="40" value=${person.displayName ?? ""} onInput=${name} />`
      }
      <span class="actions">
        ${!person.id && html`<button class="round" aria-label=${t`Player ${number} is a grown-up`} aria-pressed=${grownUp} onClick=${turn}><${Sign} of=${grownUp ? "GROWN_UP" : "CHILD"} /></button>`}
        ${number > 1 && html`<button class="round" aria-label=${t`Player ${number} is older`} onClick=${moveUp}><${Icon} name="up" /></button>`}
        <button class="round" aria-label=${t`Take out player ${number}`} onClick=${remove}><${Icon} name="close" /></button>
      </span>
    </li>`;
}

export function Together() {
  const { bots, farAway } = useCell(draft);
  const { quick } = useCell(usualLength);
  const setQuick = (/** @type {boolean} */ chosen) => {
    usualLength.change({ quick: chosen });
    edit({});
  };
  const people = drafted();
  const setPeople = (/** @type {Person[]} */ chosen) => edit({ people: chosen });
  const act = useAct();
  const free = MOST_SEATS - people.length - bots - farAway;
  /** @type {Person[]} */
  const known = profiles
    .get()
    .all.filter((/** @type {Person} */ { id }) => !people.some((/** @type {Person} */ each) => each.id === id));
  const unused = /** @type {Person["avatar"][]} */ (Object.keys(AVATAR_NAMES)).filter(
    (avatar) => ![...known, ...people].some((each) => each.avatar === avatar),
  );
  const counts = (/** @type {number} */ now) =>
    Array.from({ length: Math.min(4, now + free + 1) }, (_, count) => [count, count]);
  const add = (/** @type {Person} */ person, /** @type {string} */ label) => html`
    <button class="tool" aria-label=${t`Add ${label}`} onClick=${() => setPeople([...people, person])}><${Avatar} of=${person} /><span class="typed">${person.displayName}</span></button>`;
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
            ${known.map((person) => add(withoutToken(person), playerName(person)))}
            ${unused.map((avatar) => add({ avatar, grownUp: false }, AVATAR_NAMES[/** @type {keyof typeof AVATAR_NAMES} */ (avatar)]))}
          </div>
        <//>`
      }
      ${
        people.length > 1 &&
        html`
        <${Panel}>
          <${GameLength} value=${quick} set=${setQuick} />
          <${Choice} label=${t`Bots`} options=${counts(bots)} value=${bots} set=${(/** @type {number} */ count) => edit({ bots: count })} />
          <${Choice} label=${t`Seats for people far away`} options=${counts(farAway)} value=${farAway} set=${(/** @type {number} */ count) => edit({ farAway: count })} />
        <//>
        <button class="button primary big afloat" onClick=${act(deal)}>${farAway ? t`Make the game` : t`Deal the cards`}</button>`
      }
    <//>`;
}
