import type { CreateCard } from '../../pkg/page/card-popup';
import type { FromCard } from '../shared/protocol';

/** A card in a frame of the extension's origin, whose words the page cannot search or read. */
export const createCardFrame: CreateCard = (signal) => {
  const frame = document.createElement('iframe');
  frame.title = 'Plumbline result';
  frame.allow = 'clipboard-write *';
  frame.src = chrome.runtime.getURL('card.html');
  let port: MessagePort | undefined;
  let claimId: string | undefined;

  // It loads again whenever the page has thrown the overlay out.
  frame.addEventListener('load', () => {
    const { port1, port2 } = new MessageChannel();
    port = port1;
    port.onmessage = ({ data }: MessageEvent<FromCard>) => {
      if (typeof data === 'string') return signal(data);
      frame.style.height = `${data.height}px`;
      frame.style.opacity = '1';
      signal('resize');
    };
    // In Chromium the frame's address is an alias that changes with each start.
    const origin = FIREFOX ? chrome.runtime.getURL('') : `chrome-extension://${chrome.runtime.id}`;
    frame.contentWindow?.postMessage(null, origin, [port2]);
    if (claimId) port.postMessage(claimId);
  });

  return {
    element: frame,
    show(id) {
      // Until it has drawn this claim, it would show the last one.
      if (id !== claimId) frame.style.opacity = '0';
      claimId = id;
      port?.postMessage(id);
    },
    focus: () => frame.focus({ preventScroll: true }),
  };
};
