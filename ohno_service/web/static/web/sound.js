// The table's sounds, made on the spot. Each depends only on what every player can see.

import { preferences } from "./store.js";

/** @typedef {[at: number, seconds: number, hertz: number, wave?: OscillatorType, slideTo?: number]} Note */

/** @type {(pitches: number[], step: number, ring: number, from?: number) => Note[]} */
const run = (pitches, step, ring, from = 0) => pitches.map((hertz, index) => [from + index * step, ring, hertz]);

/** @type {Note[]} */
const DRUMS = [
  [0, 0.14, 330, "sine", 170],
  [0.12, 0.14, 330, "sine", 170],
  [0.24, 0.22, 250, "sine", 120],
];

/** @type {Record<string, (cards: number) => Note[]>} */
const TUNES = {
  ask: () => [
    [0, 0.12, 440],
    [0.13, 0.24, 523, "triangle", 740],
  ],
  handOver: (cards) => run([659, 784, 988].slice(0, cards), 0.1, 0.18),
  goWild: () => [...DRUMS, [0.36, 0.26, 420, "sine", 1100]],
  lucky: () => [...DRUMS, ...run([1047, 1319, 1568, 2093], 0.06, 0.22, 0.36)],
  draw: () => [[0, 0.16, 420, "sine", 700]],
  set: () => [...run([523, 659, 784, 1047], 0.09, 0.2), ...run([784, 1047, 1319], 0, 0.5, 0.38)],
  ohNo: () => [
    [0, 0.24, 311, "sawtooth", 294],
    [0.28, 0.55, 247, "sawtooth", 165],
  ],
  win: () => [...run([523, 523, 659, 784, 659], 0.12, 0.16), ...run([659, 784, 1047], 0, 0.8, 0.62)],
};
const LONGEST_WAIT = 0.8;

export const canSound = "AudioContext" in window;

/** @type {AudioContext | undefined} */
let context;
let busyUntil = 0;

/** Browsers allow sound only once the page has been tapped, and an iPhone stops it again after a call. */
export function soundAfterATap() {
  const wake = () => {
    if (!(canSound && preferences.get().sound)) return;
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => {});
  };
  // It listens after the page does, so that the tap that turns sound on counts.
  for (const kind of ["click", "change"]) addEventListener(kind, wake);
}

/**
 * Play a tune when the one before it is over. It is left out if that would make it late.
 * @param {string} name
 * @param {number} [cards] How many cards changed hands.
 */
export function sound(name, cards = 1) {
  if (!(context?.state === "running" && preferences.get().sound) || document.hidden) return;
  const start = Math.max(context.currentTime, busyUntil);
  if (start - context.currentTime > LONGEST_WAIT) return;
  const notes = TUNES[name](cards);
  for (const note of notes) playNote(context, start, note);
  busyUntil = start + Math.max(...notes.map(([at]) => at)) + 0.15;
}

/**
 * @param {AudioContext} audio
 * @param {number} start
 * @param {Note} note
 */
function playNote(audio, start, [at, seconds, hertz, wave = "triangle", slideTo]) {
  const [from, until] = [start + at, start + at + seconds];
  const voice = new OscillatorNode(audio, { type: wave, frequency: hertz });
  const volume = new GainNode(audio, { gain: 0 });
  const loudest = wave === "sawtooth" ? 0.12 : 0.22;
  voice.frequency.setValueAtTime(hertz, from).exponentialRampToValueAtTime(slideTo ?? hertz, until);
  volume.gain
    .setValueAtTime(0, from)
    .linearRampToValueAtTime(loudest, from + 0.012)
    .exponentialRampToValueAtTime(loudest / 3, from + seconds * 0.7)
    .linearRampToValueAtTime(0, until);
  voice
    .connect(new BiquadFilterNode(audio, { frequency: 2400 }))
    .connect(volume)
    .connect(audio.destination);
  voice.start(from);
  voice.stop(until);
}
