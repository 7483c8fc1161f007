// Showing an action event by event, with its movement, its sound and its words, at the player's pace.

import { applyEvent } from "../sdk/index.js";
import { sound } from "../sound.js";
import { announce } from "../speech.js";
import { preferences } from "../store.js";
import { overheard } from "./company.js";
import { scene, sentence, spoken } from "./events.js";
import { move } from "./moments.js";

/** @import { Action, Event, Game, WatchedGame } from "../sdk/index.js" */

/** @type {Record<string, number>} */
const PACES = { relaxed: 1300, quick: 600, instant: 0 };
/** Round one device, the curtain follows a draw at once, so the card is shown for longer. */
const LAST_LOOK_MS = 1500;

export class Narrator {
  /** The action that is being shown. Set it to null to break off. @type {Action | null} */
  showing = null;
  /** Move on to the next event now. */
  hurry = () => {};
  /** By kind, the latest event that has been shown, with those of its action before it. */
  #met = {};
  #show;

  /** @param {(changes: object) => void} show Gets each scene, and the table after each event. */
  constructor(show) {
    this.#show = show;
  }

  /**
   * @param {Action} action
   * @param {Game | WatchedGame} before
   * @param {() => boolean} [isFarBehind] Whether so much waits to be shown that it should pass with no pause.
   */
  async tell(action, before, isFarBehind = () => false) {
    if (before.status !== "ACTIVE") return;
    this.showing = action;
    let game = before;
    for (const event of action.events) {
      if (this.showing === action) await this.#tellEvent(game, event, action, document.hidden || isFarBehind());
      game = applyEvent(game, event);
    }
    if (this.showing === action) this.showing = null;
  }

  /**
   * @param {Game | WatchedGame} game
   * @param {Event} event
   * @param {Action} action
   * @param {boolean} rushed
   */
  async #tellEvent(game, event, action, rushed) {
    /** @type {any} */
    const told = scene(game, event, action);
    const moveOn = () => this.showing === action && this.#show({ game: applyEvent(game, event) });
    if (!told) return moveOn();
    const pause = rushed ? 0 : PACES[preferences.get().pace];
    const said = announce(sentence(told), spoken(told));
    this.#met = { ...this.#met, [event.kind]: told.events };
    this.#show({ playing: true, scene: told, met: this.#met });
    if (told.moment && !rushed) sound(told.moment, told.cards.length);
    if (told.moment && pause) await move(told, pause);
    moveOn();
    if (!pause) return;
    const isOwnDraw = overheard() && told.from === "pile" && told.cards[0];
    const rest = isOwnDraw ? LAST_LOOK_MS : pause * (told.moment ? 0.45 : 1);
    await new Promise((resolve) => {
      this.hurry = () => resolve(null);
      Promise.all([said, new Promise((done) => setTimeout(done, rest))]).then(resolve);
    });
  }
}
