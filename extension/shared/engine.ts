import { call } from './connection';

/** Like `call`, but starts the engine's document if need be. Not for frames in a web page. */
export const callEngine: typeof call = async (name, input, options) => {
  await navigator.locks.request('offscreen', async () => {
    const open = await chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] });
    if (open.length > 0) return;
    await chrome.offscreen.createDocument({
      url: 'offscreen.html',
      reasons: ['WORKERS'],
      justification: 'Runs the on-device models in workers.',
    });
  });
  return call(name, input, options);
};
