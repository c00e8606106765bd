// A form asserts only what is ticked. Each reader writes its boxes as ☐ and ☒, and this decides.

export const box = (isTicked: boolean): string => (isTicked ? '☒' : '☐');

const ANY_SIGN = /[☐□◻▢⬜❏-❒☑☒⊠⌧✅🗹🗷]|\[[ _xX✓✔]{1,3}\]|\([ xX]\)/u;
const TICKED = /[☑☒⊠⌧🗹🗷]/u;
const AFFIRMS = /^\W*(?:yes|y|true|met|pass(?:ed)?|agree|correct|oui|ja|sí)\W*$/iu;
const WITHHOLDS =
  /^\W*(?:no|n|n\/a|false|not \p{L}+|unmet|fail(?:ed)?|disagree|incorrect|unknown|don['’]t know|non|nein)\W*$/iu;
const LAST_SENTENCE = /(?<=^|[.!?] )(?:(?![.!?] \S).)*$/su;

const isAnswer = (label: string): boolean => AFFIRMS.test(label) || WITHHOLDS.test(label);

/** The lines without the statements and choices whose box is empty, or whose answer is "No". */
export function withoutUnticked(lines: string[]): string[] {
  // Slides use a shadowed square as a bullet. It is a box where others are ticked.
  const empty = lines.some((line) => TICKED.test(line)) ? /[□◻▢⬜❏-❒]/gu : /[□◻▢⬜]/gu;
  const joined = [...lines];
  let above: number | undefined;
  lines.forEach((given, index) => {
    if (!given.trim()) return;
    const line = ANY_SIGN.test(given) ? withPlainBoxes(given, empty) : given;
    if (above !== undefined && belongTogether(joined[above] ?? '', line)) {
      joined[above] += ` ${line}`;
      joined[index] = '';
    } else joined[(above = index)] = line;
  });
  return joined.map((line) => (/[☐☒]/.test(line) ? whatIsTicked(line).trim() : line));
}

/** A lone box and the words under it, or a statement and the "Yes" and "No" under it. */
function belongTogether(above: string, line: string): boolean {
  if (!/[☐☒]/.test(line)) return /^\s*[☐☒]\s*$/.test(above);
  const labels = line.split(/[☐☒]/).filter((label) => label.trim());
  return labels.length > 0 && labels.every((label) => isAnswer(label));
}

function withPlainBoxes(line: string, empty: RegExp): string {
  const drawn = line.replace(empty, '☐').replace(/[☑⊠⌧🗹🗷]\ufe0f?/gu, '☒');
  // Inside a sentence, empty brackets mark a cut in a quotation, and "(x)" numbers a clause.
  const isForm =
    /^(?:\d+[.)] )?(?:\[[ _]+\]|\( \)|\[[x✓✔]\])|\[[x✓✔]\]\s|\[ \]\s*(?:$|yes\b|no\b)/i;
  if (!isForm.test(drawn) && !(/\( \)/.test(drawn) && /\(x\)/i.test(drawn))) return drawn;
  return drawn.replace(/\[[ _]+\]|\( \)/g, '☐').replace(/\[ ?[x✓✔] ?\]|\(x\)/gi, '☒');
}

const isBoxCell = (cell: string): boolean => /: [☐☒]$/.test(cell);

function whatIsTicked(line: string): string {
  // A table's row, where each box stands after its column's header.
  const cells = line.split('; ');
  if (cells.some(isBoxCell) && cells.every((cell) => isBoxCell(cell) || !/[☐☒]/.test(cell)))
    return cells.some((cell) => cell.endsWith('☒') && !WITHHOLDS.test(cell))
      ? cells.filter((cell) => !cell.endsWith('☐')).join('; ')
      : '';
  const { stem, choices } = choicesIn(line);
  const ticked = choices.filter(({ isTicked }) => isTicked).map(({ label }) => label);
  // The choices answer what stands before them, which is thus a question, however it is written.
  const isAsked =
    choices.some(({ label }) => isAnswer(label)) || !/[.!]$/.test(stem) || /^[\d.]+$/.test(stem);
  // A statement that is answered with "No" would still read as asserted.
  if (ticked.every((label) => WITHHOLDS.test(label)))
    return isAsked ? stem.replace(LAST_SENTENCE, '') : stem;
  return `${stem} ${ticked.map((label) => `☒ ${label}`).join(' ')}`;
}

interface Choice {
  isTicked: boolean;
  label: string;
}

/** Boxes stand before their labels, unless the last has none after it. */
function choicesIn(line: string): { stem: string; choices: Choice[] } {
  const boxes = line.match(/[☐☒]/g) ?? [];
  const [first = '', ...rest] = line.split(/[☐☒]/).map((part) => part.trim());
  const paired = (labels: string[]): Choice[] =>
    boxes.map((sign, index) => ({
      isTicked: sign === '☒',
      label: (labels[index] ?? '').replace(/^[\s:;]+|[\s:;]+$/g, ''),
    }));
  const lastWord = /\S*$/.exec(first.slice(-20))?.[0] ?? '';
  const followsAnswer = isAnswer(lastWord) && isAnswer(rest[0] ?? '') && rest.length > 1;
  if (/[\p{L}\d]/u.test(rest.at(-1) ?? '') && !followsAnswer)
    return { stem: first, choices: paired(rest) };
  const label = isAnswer(lastWord)
    ? lastWord
    : ((rest.length > 1 ? /(?<=[:?] )[^:?]+$/.exec(first) : null) ??
        LAST_SENTENCE.exec(first))?.[0];
  const stem = first.slice(0, first.length - (label?.length ?? 0)).trim();
  return { stem, choices: paired([label ?? '', ...rest]) };
}
