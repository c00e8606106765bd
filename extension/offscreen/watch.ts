import type { Calls, EventOf } from '../shared/protocol';

export interface Context<Event> {
  onEvent: (event: Event) => void;
  signal: AbortSignal;
  onlyTab?: number;
}

export type Handlers<Names extends keyof Calls> = {
  [Name in Names]: (
    input: Calls[Name]['input'],
    context: Context<EventOf<Name>>,
  ) => Calls[Name]['output'] | Promise<Calls[Name]['output']>;
};

const changes = new EventTarget();

export function changed(): void {
  changes.dispatchEvent(new Event('change'));
}

/** Sends a view of the state now, and again whenever that view differs, until the caller leaves. */
export function watch<Event>(
  { onEvent, signal }: Context<Event>,
  view: () => Event,
): Promise<void> {
  let sent: string | undefined;
  const send = (): void => {
    const event = view();
    const json = JSON.stringify(event);
    if (json !== sent) onEvent(event);
    sent = json;
  };
  send();
  changes.addEventListener('change', send, { signal });
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve()));
}
