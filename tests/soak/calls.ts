// The engine's calls, made from one of the extension's own pages as that page would make them.
import type { Page } from 'playwright-core';
import type { Calls, EventOf } from '../../extension/shared/protocol';
import type { Failure } from '../../pkg/core-types';
import { PlumblineError } from '../../pkg/failure';

const POLL_MS = 150;

interface Answer {
  event?: unknown;
  output?: unknown;
  failure?: Failure;
}

async function exchange(
  page: Page,
  method: string,
  input: unknown,
  until: string,
): Promise<Answer[]> {
  const answers = await page.evaluate(
    ({ method, input, until }) =>
      new Promise<Answer[]>((resolve, reject) => {
        const answers: Answer[] = [];
        const port = chrome.runtime.connect();
        port.onDisconnect.addListener(() => reject(new Error(`${method} was not answered.`)));
        port.onMessage.addListener((answer: Answer) => {
          answers.push(answer);
          if (!answer.failure && 'event' in answer && until === 'output') return;
          port.disconnect();
          resolve(answers);
        });
        port.postMessage({ id: 1, method, input });
      }),
    { method, input, until },
  );
  const failure = answers.at(-1)?.failure;
  if (failure) throw new PlumblineError(failure);
  return answers;
}

export async function call<Name extends keyof Calls>(
  page: Page,
  name: Name,
  input: Calls[Name]['input'],
): Promise<{ output: Calls[Name]['output']; events: EventOf<Name>[] }> {
  const answers = await exchange(page, name, input, 'output');
  const output = answers.pop()?.output as Calls[Name]['output'];
  return { output, events: answers.map(({ event }) => event as EventOf<Name>) };
}

/** The first event of a `watch_…` call, which is the state as it is now. */
export async function peek<Name extends keyof Calls>(
  page: Page,
  name: Name,
  input: Calls[Name]['input'],
): Promise<EventOf<Name>> {
  return (await exchange(page, name, input, 'event'))[0]?.event as EventOf<Name>;
}

/** The first thing that `look` finds, or nothing once the time is up. It looks ever less often. */
export async function until<Found>(
  seconds: number,
  look: () => Promise<Found | undefined | false>,
): Promise<Found | undefined> {
  const start = Date.now();
  while (Date.now() - start < seconds * 1000) {
    const found = await look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS + (Date.now() - start) / 8));
  }
  return undefined;
}
