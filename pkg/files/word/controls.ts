// The boxes and lists of a form.
import { shownIn } from '../symbol-fonts';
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

/** The lists whose bullet is a box, as "list level", with its sign. */
export function boxBullets(numbering: Xml | undefined): Map<string, string> {
  const kinds = new Map(
    find(numbering, 'abstractNum').map((kind) => [kind.attributes.abstractNumId, kind]),
  );
  return new Map(
    find(numbering, 'num').flatMap((list) =>
      find(kinds.get(valueOf(list, 'abstractNumId')), 'lvl').flatMap((level) => {
        const font = child(level, 'rPr', 'rFonts')?.attributes.ascii ?? '';
        const sign = shownIn(font, valueOf(level, 'lvlText') ?? '');
        return /^[☐☑☒□]$/.test(sign)
          ? [[`${list.attributes.numId} ${level.attributes.ilvl}`, sign] as const]
          : [];
      }),
    ),
  );
}
