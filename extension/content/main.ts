// Runs in the page, on request. Of a result it learns only each claim's id, span and state,
// and the name on its badge.
import { Marker } from '../../pkg/page/marker';
import { type PageText, readRange } from '../../pkg/page/read-range';
import type { MarkedClaim } from '../../pkg/page/states';
import { call } from '../shared/connection';
import type { PageOrder } from '../shared/protocol';
import { createCardFrame } from './card-frame';
import { PageScan } from './page-scan';
import { describeSelection, selectedRange } from './selection';

const marker = new Marker(createCardFrame);
const awaitingStart = new Map<string, PageText>();
let following = new AbortController();
let scan: PageScan | undefined;

/** The build makes this the script's value, which injecting it hands to the background. */
export const selected = describeSelection();

/** False if the selection has changed since it was described. */
function mark(id: string, text: string, takeFocus: boolean): boolean {
  const range = selectedRange();
  const reading = range && readRange(range);
  if (reading?.text !== text) return false;
  marker.clear(range);
  marker.show(reading, [wholeOf(reading, id)]);
  awaitingStart.set(id, reading);
  if (!document.activeElement?.matches(':read-write')) {
    // The selection's colour would hide the mark.
    getSelection()?.collapseToEnd();
    if (takeFocus) marker.focus(id);
  }
  return true;
}

function wholeOf({ text }: PageText, id: string): MarkedClaim {
  return { id, start: 0, end: text.length, state: 'pending' };
}

function follow(id: string): void {
  const reading = awaitingStart.get(id);
  if (!reading) return;
  awaitingStart.delete(id);
  let claims = [wholeOf(reading, id)];
  const onEvent = (latest: MarkedClaim[]): void => marker.show(reading, (claims = latest));
  const { signal } = following;
  call('watch_marks', id, { onEvent, signal }).catch(() => {
    if (signal.aborted) return;
    const unfinished = claims.filter(({ state }) => state === 'pending');
    onEvent(unfinished.map((claim) => ({ ...claim, state: 'failed' })));
  });
}

/** Leaves the page as it was. The engine forgets what is no longer followed. */
function clear(): void {
  scan?.stop();
  following.abort();
  following = new AbortController();
  marker.clear();
}

function feed(id: string): void {
  if (id === scan?.id) return;
  scan?.stop();
  scan = new PageScan(id, marker);
}

function obey(message: PageOrder): unknown {
  switch (message.order) {
    case 'mark':
      return mark(message.id, message.text, message.takeFocus);
    case 'follow':
      return follow(message.id);
    case 'name_scan':
      return scan?.isLive ? scan.id : null;
    case 'scan':
      return feed(message.id);
    case 'reveal':
      return marker.reveal(message.id);
    case 'clear':
      return clear();
  }
}

// The script is injected for every check, and only its first copy listens.
const world = globalThis as { isPlumblineListening?: boolean };
if (!world.isPlumblineListening) {
  world.isPlumblineListening = true;
  chrome.runtime.onMessage.addListener((message: PageOrder, _sender, reply) => {
    reply(obey(message));
  });
  // The engine forgets the checks of a page that is left, even if "Back" revives it.
  addEventListener('pagehide', clear);
}
