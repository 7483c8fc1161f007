// SHA-256 (FIPS 180-4), by hand where the browser's own is missing, as it is on a plain-HTTP address.

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

function compress(state, block) {
  const w = [...block];
  for (let i = 16; i < 64; i++) {
    const [x, y] = [w[i - 15], w[i - 2]];
    w[i] =
      (w[i - 16] + (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + w[i - 7] + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10))) | 0;
  }
  const mixed = w.reduce(([a, b, c, d, e, f, g, h], word, i) => {
    const one =
      h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + fraction(Math.cbrt(PRIMES[i])) + word;
    const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
  }, state);
  return state.map((word, i) => (word + mixed[i]) | 0);
}

const wordsOf = (view) => Array.from({ length: view.byteLength / 4 }, (_, i) => view.getInt32(i * 4));

function byHand(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  new DataView(padded.buffer).setUint32(padded.length - 4, bytes.length * 8);
  let state = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let at = 0; at < padded.length; at += 64) state = compress(state, wordsOf(new DataView(padded.buffer, at, 64)));
  return state;
}

export async function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const words = crypto.subtle ? wordsOf(new DataView(await crypto.subtle.digest("SHA-256", bytes))) : byHand(bytes);
  return words.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
