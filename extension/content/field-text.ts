// Runs in the page, on request, and leaves nothing there.
import { readRange } from '../../pkg/page/read-range';

/** What is selected in the field or editor that has the keyboard, or all of it if nothing is. */
function fieldText(): string {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  if (field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement) {
    const { type, value, selectionStart, selectionEnd } = field;
    return type === 'password' ? '' : value.slice(selectionStart ?? 0, selectionEnd ?? 0) || value;
  }
  // In Chromium a shadow root has a selection of its own.
  const root = field?.getRootNode() as Partial<Pick<Document, 'getSelection'>> | undefined;
  const selection = root?.getSelection?.() ?? getSelection();
  if (selection?.rangeCount && !selection.getRangeAt(0).collapsed)
    return readRange(selection.getRangeAt(0)).text;
  if (!(field instanceof HTMLElement) || !field.isContentEditable) return '';
  const whole = new Range();
  whole.selectNodeContents(field);
  return readRange(whole).text;
}

/** The build makes this the script's value, which injecting it hands to the background. */
export const text = fieldText();
