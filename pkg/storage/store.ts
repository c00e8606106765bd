/**
 * The host's side of `Storage` in `src/host/storage.rs`. Rejects with a `PlumblineError`.
 * It must keep no array that it takes or returns, since the core frees them.
 */
export interface ByteStore {
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** Writes only if the key still holds `expected`, and says whether it did. */
  swap(key: string, expected: Uint8Array | undefined, bytes: Uint8Array): Promise<boolean>;
  remove(key: string): Promise<void>;
  keys(): Promise<string[]>;
  /** Where the user finds the key, if it is a file. */
  pathOf(key: string): string | undefined;
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  if (!a || !b) return a === b;
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
