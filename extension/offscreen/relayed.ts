import type { RunTask } from '../../pkg/runtime/core';
import { RELAYED, type RelayedCalls } from '../shared/relayed';
import type { Context, Handlers } from './watch';

export function relayedHandlers(run: RunTask): Handlers<keyof RelayedCalls> {
  const relay =
    (name: keyof RelayedCalls) =>
    (input: never, { onEvent, signal }: Context<unknown>) =>
      run(name, input, { onEvent, signal });
  const handlers = Object.fromEntries(RELAYED.map((name) => [name, relay(name)]));
  return handlers as Handlers<keyof RelayedCalls>;
}
