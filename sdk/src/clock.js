// The server's time, which a change to the device's clock does not move.

const SLACK_MS = 5000;

export class Clock {
  #server = Date.now();
  #wall = Date.now();
  #steady = performance.now();
  #doubt;

  /** @param {() => void} doubt Called when the device's two clocks have parted, so that the server is asked again. */
  constructor(doubt) {
    this.#doubt = doubt;
  }

  /** @param {number} serverTime */
  set(serverTime) {
    this.#server = serverTime;
    this.#wall = Date.now();
    this.#steady = performance.now();
  }

  /** Count the time in the background by the wall clock, since the steady one stops while a phone sleeps. */
  resume() {
    this.set(this.#server + Date.now() - this.#wall);
  }

  now() {
    const passed = performance.now() - this.#steady;
    const now = this.#server + passed;
    if (Math.abs(Date.now() - this.#wall - passed) > SLACK_MS) {
      this.set(now);
      this.#doubt();
    }
    return Math.round(now);
  }
}
