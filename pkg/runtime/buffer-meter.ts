// No host limits the buffers of a worker, and pdf.js unpacks a stream whole, through any chain of
// filters. Every unpacker writes into a `Uint8Array`, so a reader's worker counts those.

/** Smaller ones are too many to follow, and never hold much together. */
const MIN_COUNTED_BYTES = 16_384;

export interface Budget {
  bytes: number;
  /** The error that follows is not enough: a parser may take it for damage, and go on. */
  onExceeded(): void;
}

/** Changes this thread's globals for good. It returns the function that starts a new budget. */
export function meterBuffers(): (budget: Budget) => void {
  let account: (Budget & { held: number }) | undefined;
  const freed = new FinalizationRegistry<() => void>((refund) => refund());
  const plain = Uint8Array;
  const metered: Uint8ArrayConstructor = new Proxy(plain, {
    construct(_, parts: unknown[], kind) {
      const make = (): Uint8Array =>
        Reflect.construct(plain, parts, kind === metered ? plain : kind) as Uint8Array;
      const [size] = parts;
      const payer = account;
      if (!payer || typeof size !== 'number' || !(size >= MIN_COUNTED_BYTES)) return make();
      if ((payer.held += size) > payer.bytes) {
        payer.onExceeded();
        throw new RangeError('The reader has used up its memory');
      }
      const bytes = make();
      freed.register(bytes.buffer, refundOf(payer, size));
      return bytes;
    },
  });
  globalThis.Uint8Array = metered;
  // It unpacks out of sight. Without it, pdf.js uses its own code.
  Reflect.deleteProperty(globalThis, 'DecompressionStream');
  return (budget) => void (account = { ...budget, held: 0 });
}

function refundOf(account: { held: number }, size: number): () => void {
  return () => void (account.held -= size);
}
