import { useEffect, useRef, useState } from 'preact/hooks';
import type { Failure } from '../../pkg/core-types';
import { toFailure } from '../../pkg/failure';

/** Runs what the user asked for, and shows its failure. */
export type Attempt = (work: () => Promise<unknown>) => void;

export function useRefusal(): { attempt: Attempt; refusal?: Failure } {
  const [refusal, setRefusal] = useState<Failure>();
  const attempt: Attempt = (work) => {
    setRefusal(undefined);
    work().catch((error: unknown) => setRefusal(toFailure(error)));
  };
  return { attempt, refusal };
}

/** A key for `useLoaded`, which changes when it is told to and when the user returns to the page. */
export function useRevision(): [revision: number, revise: () => void] {
  const [revision, setRevision] = useState(0);
  const revise = (): void => setRevision((last) => last + 1);
  useEffect(() => {
    addEventListener('focus', revise);
    return () => removeEventListener('focus', revise);
  }, []);
  return [revision, revise];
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
