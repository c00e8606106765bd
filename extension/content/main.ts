// Runs in the page, on request. Of a result it learns only each claim's id, span and state.
import { Marker } from '../../pkg/page/marker';
import { type Reading, readRange } from '../../pkg/page/read-range';
import type { MarkedClaim } from '../../pkg/page/states';
import { call } from '../shared/connection';
import type { PageOrder, Selected } from '../shared/protocol';
import { createCardFrame } from './card-frame';
import { canMark, fieldSelection, hasKeyboard, selectedRange } from './selection';

const marker = new Marker(createCardFrame);
const awaitingStart = new Map<string, Reading>();

function markSelection(id: string, byKeyboard: boolean): Selected | undefined {
  if (byKeyboard && !hasKeyboard()) return undefined;
  const typed = fieldSelection();
  if (typed) return { text: typed, isMarked: false };
  const range = selectedRange();
  const reading = range && readRange(range);
  if (!range || !reading?.text) return undefined;
  if (!canMark(range)) return { text: reading.text, isMarked: false };

  marker.clear(range);
  marker.show(reading, [wholeOf(reading, id)]);
  awaitingStart.set(id, reading);
  if (!document.activeElement?.matches(':read-write')) {
    // The selection's colour would hide the mark.
    getSelection()?.collapseToEnd();
    if (byKeyboard) marker.focus(id);
  }
  return { text: reading.text, isMarked: true };
}

function wholeOf({ text }: Reading, id: string): MarkedClaim {
  return { id, start: 0, end: text.length, state: 'pending' };
}

function follow(id: string): void {
  const reading = awaitingStart.get(id);
  if (!reading) return;
  awaitingStart.delete(id);
  let claims = [wholeOf(reading, id)];
  const onEvent = (latest: MarkedClaim[]): void => marker.show(reading, (claims = latest));
  call('watch_marks', id, { onEvent }).catch(() => {
    const unfinished = claims.filter(({ state }) => state === 'pending');
    onEvent(unfinished.map((claim) => ({ ...claim, state: 'failed' })));
  });
}

// The script is injected for every check, and only its first copy listens.
const world = globalThis as { isPlumblineListening?: boolean };
if (!world.isPlumblineListening) {
  world.isPlumblineListening = true;
  chrome.runtime.onMessage.addListener((message: PageOrder, _sender, reply) => {
    if (message.order === 'follow') return reply(follow(message.id));
    // Every frame hears the shortcut, and only the one with the selection answers.
    const selected = markSelection(message.id, message.byKeyboard);
    if (selected) reply(selected);
  });
  // The engine forgets the checks of a page that is left, even if "Back" revives it.
  addEventListener('pagehide', () => marker.clear());
}
