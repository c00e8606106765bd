import { useLayoutEffect, useState } from 'preact/hooks';
import type { Failure } from '../../pkg/core-types';
import { toFailure } from '../../pkg/failure';
import type { call } from '../shared/connection';
import type { Calls, EventOf } from '../shared/protocol';

/** The latest event of one of the engine's `watch_` calls. */
export function useWatch<Name extends keyof Calls>(
  ask: typeof call,
  name: Name,
  input: Calls[Name]['input'],
): { latest?: EventOf<Name>; failure?: Failure } {
  const [state, setState] = useState<{ latest?: EventOf<Name>; failure?: Failure }>({});
  useLayoutEffect(() => {
    const watching = new AbortController();
    const { signal } = watching;
    ask(name, input, { signal, onEvent: (latest) => setState({ latest }) }).catch(
      (error: unknown) => signal.aborted || setState({ failure: toFailure(error) }),
    );
    return () => watching.abort();
  }, [ask, name, input]);
  return state;
}
