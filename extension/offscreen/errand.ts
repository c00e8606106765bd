import { runErrand } from '../background/errands';
import type { Errand } from '../shared/protocol';

export async function askBackground(errand: Errand): Promise<string | undefined> {
  const done = FIREFOX
    ? runErrand(errand)
    : chrome.runtime.sendMessage<Errand, string | null>(errand);
  return (await done.catch(() => undefined)) ?? undefined;
}
