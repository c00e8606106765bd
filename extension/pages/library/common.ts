import { useEffect, useRef, useState } from 'preact/hooks';
import type { Failure } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';

/** Runs what the user asked for, and shows its failure. */
export type Attempt = (work: () => Promise<unknown>) => void;

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/** Loads whenever `key` changes, one load at a time, so that a burst of changes costs two loads. */
export function useLoaded<T>(
  key: unknown[],
  load: () => Promise<T>,
): { value?: T; failure?: Failure } {
  const [state, setState] = useState<{ value?: T; failure?: Failure }>({});
  const latest = useRef(load);
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    latest.current = load;
    queue.current = queue.current.then(async () => {
      if (latest.current !== load) return;
      try {
        setState({ value: await load() });
      } catch (error) {
        setState({ failure: toFailure(error) });
      }
    });
  }, [JSON.stringify(key)]);
  return state;
}
