import { contextOf } from '../../pkg/page/context';
import { blockOf } from '../../pkg/page/placement';
import { readRange } from '../../pkg/page/read-range';
import type { Selected } from '../shared/protocol';

// A card cannot reach beyond its frame.
const SMALLEST_FRAME = 320;

export function describeSelection(): Selected | undefined {
  const typed = fieldSelection();
  if (typed) return { text: typed, canMark: false, isEditable: true, hasKeyboard: hasKeyboard() };
  const range = selectedRange();
  const reading = range && readRange(range);
  if (!range || !reading?.text) return undefined;
  const context = contextOf(range, reading);
  const isEditable = reading.words.some(({ node }) => node.parentElement?.isContentEditable);
  return {
    text: reading.text,
    context,
    isEditable,
    canMark: canMark(range),
    hasKeyboard: hasKeyboard(),
  };
}

export function selectedRange(): Range | undefined {
  const selection = getSelection();
  return selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : undefined;
}

/** What is selected in a form field, where highlights cannot be drawn. */
function fieldSelection(): string | undefined {
  const field = document.activeElement;
  if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)) return;
  if (field.type === 'password') return;
  return field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
}

function hasKeyboard(): boolean {
  return !document.activeElement?.matches('iframe, frame') && (self === top || document.hasFocus());
}

function canMark(range: Range): boolean {
  const hasRoom = self === top || Math.min(innerWidth, innerHeight) >= SMALLEST_FRAME;
  // A modal dialog makes all that is outside it inert, badges too.
  const isModal = blockOf(range.endContainer).closest(':modal') !== null;
  return hasRoom && !isModal && document.documentElement instanceof HTMLElement;
}
