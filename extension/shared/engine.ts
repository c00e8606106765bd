import { call } from './connection';

/** Like `call`, but starts the engine's document if need be. Not for frames in a web page. */
export const callEngine: typeof call = async (name, input, options) => {
  // In Firefox the call itself wakes the background page.
  if (!FIREFOX) await navigator.locks.request('offscreen', openOffscreen);
  return call(name, input, options);
};

export async function isEngineRunning(): Promise<boolean> {
  if (FIREFOX) return true;
  return (await chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] })).length > 0;
}

async function openOffscreen(): Promise<void> {
  if (await isEngineRunning()) return;
  await chrome.offscreen.createDocument({
    url: 'offscreen.html',
    reasons: ['WORKERS'],
    justification: 'Runs the on-device models in workers.',
  });
}
