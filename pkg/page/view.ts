import { isOnScreen } from './dom';
import type { Entry } from './ledger';
import type { Work } from './slices';

/** A span of a part's text. */
export interface View {
  part: number;
  start: number;
  end: number;
}

/** What is on screen, of the part that has the most there. */
export function* findView(entries: Iterable<Entry>): Work<View | undefined> {
  const views = new Map<number, View>();
  const range = new Range();
  let element: Element | undefined;
  let isNear = false;
  for (const { piece, part, start } of entries) {
    yield;
    if (piece.element !== element) {
      element = piece.element;
      const box = element.getBoundingClientRect();
      // A slot has no box of its own.
      isNear = box.height === 0 || isOnScreen(box, element);
    }
    const { node, nodeOffset } = piece.words[0]!;
    const last = piece.words.at(-1)!;
    if (!isNear || nodeOffset >= node.length || last.nodeOffset >= last.node.length) continue;
    range.setStart(node, nodeOffset);
    range.setEnd(last.node, last.nodeOffset + 1);
    if (!isOnScreen(range.getBoundingClientRect(), node)) continue;
    views.set(part, {
      part,
      start: views.get(part)?.start ?? start,
      end: start + piece.text.length,
    });
  }
  return [...views.values()].sort((a, b) => b.end - b.start - (a.end - a.start))[0];
}
