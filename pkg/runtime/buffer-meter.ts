// No host limits the buffers of a worker, and pdf.js unpacks a stream whole, through any chain of
// filters. Every unpacker writes into a `Uint8Array` or is the host's, so a reader's worker counts those.

/** Smaller ones are too many to follow, and never hold much together. */
const MIN_COUNTED_BYTES = 16_384;
/** Deflate makes at most a thousand times as much of it. */
const PIECE_BYTES = 16_384;

export interface Budget {
  bytes: number;
  /** The error that follows is not enough: a parser may take it for damage, and go on. */
  onExceeded(): void;
}

type Account = Budget & { held: number };

/** Makes a buffer if the budget allows one of that size. */
type Charge = (size: number, make: () => Uint8Array) => Uint8Array;

/** Changes this thread's globals for good. It returns the function that starts a new budget. */
export function meterBuffers(): (budget: Budget) => void {
  let account: Account | undefined;
  const freed = new FinalizationRegistry<[Account, number]>(
    ([payer, size]) => (payer.held -= size),
  );
  const charge: Charge = (size, make) => {
    if (!account) return make();
    if ((account.held += size) > account.bytes) {
      account.onExceeded();
      throw new RangeError('The reader has used up its memory');
    }
    const bytes = make();
    freed.register(bytes.buffer, [account, size]);
    return bytes;
  };
  meterArrays(charge);
  meterDecompression(charge);
  return (budget) => void (account = { ...budget, held: 0 });
}

function meterArrays(charge: Charge): void {
  const plain = Uint8Array;
  const metered: Uint8ArrayConstructor = new Proxy(plain, {
    construct(_, parts: unknown[], kind) {
      const make = (): Uint8Array =>
        Reflect.construct(plain, parts, kind === metered ? plain : kind) as Uint8Array;
      const [size] = parts;
      return typeof size === 'number' && size >= MIN_COUNTED_BYTES ? charge(size, make) : make();
    },
  });
  globalThis.Uint8Array = metered;
}

function meterDecompression(charge: Charge): void {
  const Plain = DecompressionStream;
  class Metered {
    readonly writable: WritableStream<Uint8Array>;
    readonly readable: ReadableStream<Uint8Array>;

    constructor(format: CompressionFormat) {
      // A browser unpacks all that it is given before it hands any of it on.
      const { writable, readable } = new TransformStream<Uint8Array, Uint8Array>({
        transform(packed, pieces) {
          for (let at = 0; at < packed.length; at += PIECE_BYTES)
            pieces.enqueue(packed.subarray(at, at + PIECE_BYTES));
        },
      });
      const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform: (bytes, counted) => counted.enqueue(charge(bytes.length, () => bytes)),
      });
      this.writable = writable;
      this.readable = readable
        .pipeThrough(new Plain(format) as TransformStream<Uint8Array, Uint8Array>)
        .pipeThrough(counter);
    }
  }
  Object.assign(globalThis, { DecompressionStream: Metered });
}
