// What Word prints before the items of a list: their numbers, or a box.
import { shownIn } from '../symbol-fonts';
import { child, find, valueOf, type Xml } from '../office';

const LEVELS = 9;
const ROMAN = Object.entries({
  ...{ m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50 },
  ...{ xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 },
});
/** Past this, letters and Roman numerals would make a very long word. */
const MOST_IN_LETTERS = 3999;

interface List {
  levels: (Xml | undefined)[];
  /** Lists of one kind go on with each other's numbers. */
  counts: (number | undefined)[];
  /** By level, until the list's first item of that level. */
  restarts: (number | undefined)[];
}

/** Gives the label of each next item, so it must be asked in the order of the text. */
export type Labeller = (list: string, level: number) => string;

export function labeller(numbering: Xml | undefined): Labeller {
  const lists = listsOf(numbering);
  return (id, depth) => {
    const list = lists.get(id);
    const level = list?.levels[depth];
    if (!list || !level) return '';
    const { levels, counts, restarts } = list;
    const startOf = (at: number): number => Number(valueOf(levels[at], 'start')) || 0;
    counts[depth] = restarts[depth] ?? (counts[depth] ?? startOf(depth) - 1) + 1;
    restarts[depth] = undefined;
    counts.length = depth + 1;
    const pattern = (valueOf(level, 'lvlText') ?? '').slice(0, 100);
    const sign = shownIn(child(level, 'rPr', 'rFonts')?.attributes.ascii ?? '', pattern);
    if (/^[☐☑☒□]$/.test(sign)) return sign;
    if (!pattern.includes('%')) return '';
    return pattern.replace(/%([1-9])/g, (_, place: string) => {
      const at = Number(place) - 1;
      const format = child(level, 'isLgl') ? 'decimal' : valueOf(levels[at], 'numFmt');
      return written(counts[at] ?? startOf(at), format);
    });
  };
}

function listsOf(numbering: Xml | undefined): Map<string | undefined, List> {
  const byLevel = (elements: Xml[]): (Xml | undefined)[] =>
    Array.from({ length: LEVELS }, (_, at) =>
      elements.find(({ attributes }) => Number(attributes.ilvl) === at),
    );
  const kinds = new Map(
    find(numbering, 'abstractNum').map((kind) => [
      kind.attributes.abstractNumId,
      { levels: byLevel(find(kind, 'lvl')), counts: [] },
    ]),
  );
  return new Map(
    find(numbering, 'num').map((list) => {
      const kind = kinds.get(valueOf(list, 'abstractNumId'));
      const overrides = byLevel(find(list, 'lvlOverride'));
      const restarts = overrides.map((own) => Number(valueOf(own, 'startOverride')) || undefined);
      const levels = overrides.map((own, at) => child(own, 'lvl') ?? kind?.levels[at]);
      return [list.attributes.numId, { levels, counts: kind?.counts ?? [], restarts }];
    }),
  );
}

function written(count: number, format = 'decimal'): string {
  if (format === 'none' || format === 'bullet') return '';
  const [, letterCase, system] = /^(upper|lower)(Letter|Roman)$/.exec(format) ?? [];
  if (!system || count < 1 || count > MOST_IN_LETTERS) return String(count);
  const letters =
    system === 'Roman'
      ? inRoman(count)
      : String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));
  return letterCase === 'upper' ? letters.toUpperCase() : letters;
}

function inRoman(count: number): string {
  const [sign, value] = ROMAN.find(([, worth]) => worth <= count) ?? [];
  return sign && value ? sign + inRoman(count - value) : '';
}
