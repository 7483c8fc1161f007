// The server's time, as estimated on the device. Changing the device's clock does not affect it.

const MAX_DRIFT_MS = 5000;

export class Clock {
  #server = Date.now();
  #wall = Date.now();
  #monotonic = performance.now();
  #onDrift;

  /** @param {() => void} onDrift Called when the wall clock drifts from the monotonic clock, to fetch the time again. */
  constructor(onDrift) {
    this.#onDrift = onDrift;
  }

  /** @param {number} serverTime */
  set(serverTime) {
    this.#server = serverTime;
    this.#wall = Date.now();
    this.#monotonic = performance.now();
  }

  /** Add the time spent in the background, by the wall clock. The monotonic clock stops while a phone sleeps. */
  resume() {
    this.set(this.#server + Date.now() - this.#wall);
  }

  now() {
    const passed = performance.now() - this.#monotonic;
    const now = this.#server + passed;
    if (Math.abs(Date.now() - this.#wall - passed) > MAX_DRIFT_MS) {
      this.set(now);
      this.#onDrift();
    }
    return Math.round(now);
  }
}
