// Finds a quote again in a document that may have changed. A link to it carries a checksum and not
// its words, since the browser stores every address.

export interface Span {
  start: number;
  end: number;
}

const BASE = 65_521;
/** Their product is still an exact number. */
const MODULUS = 2 ** 36 - 5;

/** White space is left out, since a new edition breaks its lines elsewhere. */
export function checksumOf(quote: string): string {
  const letters = quote.replace(/\s/g, '');
  let sum = 0;
  for (let at = 0; at < letters.length; at++) sum = (sum * BASE + letters.charCodeAt(at)) % MODULUS;
  return `${letters.length}-${sum}`;
}

/** Of the places that have the quote, the nearest to where it `stood`. */
export function findQuote(text: string, checksum: string, stood: Span): Span | undefined {
  if (checksumOf(text.slice(stood.start, stood.end)) === checksum) return stood;
  const [length = 0, wanted] = checksum.split('-').map(Number);
  if (!(length > 0 && length <= text.length)) return undefined;
  let weightOfOldest = 1;
  for (let count = 1; count < length; count++) weightOfOldest = (weightOfOldest * BASE) % MODULUS;
  /** Where the last `length` letters stand. */
  const ring = new Uint32Array(length);
  let [sum, count] = [0, 0];
  let best: Span | undefined;
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    for (let at = index; at < index + word.length; at++) {
      const oldest = count < length ? 0 : text.charCodeAt(ring[count % length]!);
      sum = (sum + MODULUS - ((oldest * weightOfOldest) % MODULUS)) % MODULUS;
      sum = (sum * BASE + text.charCodeAt(at)) % MODULUS;
      ring[count++ % length] = at;
      if (count < length || sum !== wanted) continue;
      const start = ring[count % length]!;
      if (!best || Math.abs(start - stood.start) < Math.abs(best.start - stood.start))
        best = { start, end: at + 1 };
    }
  }
  return best;
}
