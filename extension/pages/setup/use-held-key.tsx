import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

type Secrets = Record<string, string | undefined>;

interface Account {
  /** Without one, the service's own. */
  url: string | undefined;
  /** The fields that hold a key or a password, as the form has them. */
  secrets: Secrets;
  isSaved: (name: string) => boolean;
  onRestore: (secrets: Secrets) => void;
}

interface HeldKey {
  /** What becomes of the secrets at a new address. */
  moveTo: (url: string | undefined) => Secrets;
  note?: JSX.Element;
}

/** A saved key does not follow to another server unasked. It is held back, and returns with its address. */
export function useHeldKey({ url, secrets, isSaved, onRestore }: Account): HeldKey {
  const [held, setHeld] = useState<{ server: string; secrets: Secrets }>();
  const due = Object.entries(held?.secrets ?? {}).filter(([name]) => !secrets[name]);

  function release(): Secrets {
    setHeld(undefined);
    return Object.fromEntries(due);
  }

  function moveTo(next: string | undefined): Secrets {
    if (serverOf(next) === serverOf(url)) return {};
    if (serverOf(next) === held?.server) return release();
    const saved = Object.entries(secrets).filter(([name, value]) => value && isSaved(name));
    if (saved.length > 0) setHeld({ server: serverOf(url), secrets: Object.fromEntries(saved) });
    return Object.fromEntries(saved.map(([name]) => [name, undefined]));
  }

  if (due.length === 0) return { moveTo };
  const note = (
    <div class="site" role="status">
      <span class="hint">
        <strong>The saved key is held back,</strong> since it is for{' '}
        {held?.server || 'the service itself'}. It returns with that address.
      </span>
      <button type="button" onClick={() => onRestore(release())}>
        Use it here
      </button>
    </div>
  );
  return { moveTo, note };
}

function serverOf(url = ''): string {
  const origin = URL.parse(url)?.origin;
  return origin?.startsWith('http') ? origin : url;
}
