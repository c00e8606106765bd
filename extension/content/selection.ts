import { CONTEXT_LENGTH, contextOf } from '../../pkg/page/context';
import { blockOf } from '../../pkg/page/placement';
import { readRange } from '../../pkg/page/read-range';
import type { Selected } from '../shared/protocol';

// A card cannot reach beyond its frame.
const SMALLEST_FRAME = 320;

export function describeSelection(): Selected | undefined {
  const typed = fieldSelection();
  if (typed) return { ...typed, canMark: false, isEditable: true, hasKeyboard: hasKeyboard() };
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
function fieldSelection(): Pick<Selected, 'text' | 'context'> | undefined {
  const field = document.activeElement;
  if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)) return;
  if (field.type === 'password') return;
  const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  if (start === end) return;
  const { value } = field;
  const around = [
    value.slice(end, end + CONTEXT_LENGTH),
    value.slice(0, start).slice(-CONTEXT_LENGTH),
  ];
  // All goes in `after`, which gives away copies of the draft and, unlike `before`, is sent to nobody.
  const after = around.join('\n\n').replace(/\p{Surrogate}/gu, '');
  return { text: value.slice(start, end), context: { after } };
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
