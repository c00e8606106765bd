// The boxes and drop-down lists of a form.
import { box } from '../tick-boxes';
import { isOn } from './format';
import { child, find, valueOf, type Xml } from '../office';

/** What a form's control shows, where its content does not say. Nothing for any other element. */
export function controlText(element: Xml): string | undefined {
  const { name } = element;
  if (name === 'checkBox')
    return ` ${box(isOn(child(element, 'checked') ?? child(element, 'default')))} `;
  if (name === 'ddList') {
    const chosen = Number(valueOf(element, 'result') ?? valueOf(element, 'default') ?? 0);
    return find(element, 'listEntry')[chosen]?.attributes.val ?? '';
  }
  if (name !== 'sdt') return undefined;
  const tickBox = child(element, 'sdtPr', 'checkbox');
  if (tickBox) return ` ${box(isOn(child(tickBox, 'checked')))} `;
  return undefined;
}
