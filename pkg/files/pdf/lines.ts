import { squeeze, superscript } from '../plain-text';

/** Words at one place on a page. `y` is the baseline, counted downwards. All are in points. */
export interface Run {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  font: string;
  /** A row of dots led from it to the next cell. */
  hasLeader?: boolean;
}

export interface Line extends Run {
  runs: Run[];
  /** The stretches that wide gaps set apart. */
  cells: Run[];
  /** It opens with a raised mark, as a footnote does. */
  marked: boolean;
}

const LEADER = /(?: ?\.){4,}$| \.{2,}$/;
export const LIST_MARK = /^(?:[•◦▪■●○‣∙·\ue000-\uf8ff]\s*|[-–*o]\s+)/;
/** A line that starts with a box is a statement of its own. */
export const TICK_BOX = /^(?:[☐☑☒□◻❏-❒]|\[[ xX]\])/;
export const NUMBERING = /^(?:\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)])(?:\s|$)/;

/** The value that most of the characters have. */
export function commonest<T>(runs: Run[], value: (run: Run) => T): T | undefined {
  const counts = new Map<T, number>();
  for (const run of runs) counts.set(value(run), (counts.get(value(run)) ?? 0) + run.text.length);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Runs gathered by baseline, from the top down. */
export function toLines(runs: Run[]): Line[] {
  const rows: { anchor: Run; runs: Run[] }[] = [];
  for (const run of runs.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    const sizes = [run.size, row?.anchor.size ?? 0];
    const reach = Math.min(0.55 * Math.max(...sizes), 0.8 * Math.min(...sizes));
    if (row && run.y - row.anchor.y < reach) {
      row.runs.push(run);
      if (run.size > row.anchor.size) row.anchor = run;
    } else rows.push({ anchor: run, runs: [run] });
  }
  return rows.map((row) =>
    toLine(
      row.runs.sort((a, b) => a.left - b.left),
      row.anchor,
    ),
  );
}

function toLine(runs: Run[], anchor: Run): Line {
  const cells: Run[] = [];
  let marked = false;
  runs.forEach((run, index) => {
    const before = runs[index - 1];
    // Some writers make bold type by printing twice.
    if (before?.text === run.text && run.left - before.left < 0.1 * run.size) return;
    const isRaised = run.size < 0.85 * anchor.size && anchor.y - run.y > 0.15 * anchor.size;
    const cell = cells.at(-1);
    const gap = cell ? (run.left - cell.right) / anchor.size : Infinity;
    const after = `${runs[index + 1]?.text ?? ''}${runs[index + 2]?.text ?? ''}`;
    const text = isRaised
      ? superscript(gap < 0.15 ? (cell?.text ?? '') : '', run.text, { after })
      : run.text;
    if (!cell && !text.trim()) marked = true;
    const isLoneMark = cells.length === 1 && cell && isListMark(cell.text) && gap < 4;
    if (!cell || (gap > 1 && !isLoneMark) || (gap > 0.4 && LEADER.test(cell.text.slice(-9))))
      cells.push({ ...run, text });
    else {
      cell.text += (gap > 0.15 && text ? ' ' : '') + text;
      cell.right = Math.max(cell.right, run.right);
    }
  });
  for (const cell of cells) {
    cell.hasLeader = LEADER.test(cell.text.slice(-9));
    cell.text = withAccents(squeeze(cell.hasLeader ? cell.text.replace(LEADER, '') : cell.text));
  }
  return {
    text: squeeze(cells.map((cell) => cell.text).join(' ')),
    left: cells[0]?.left ?? 0,
    right: cells.at(-1)?.right ?? 0,
    y: anchor.y,
    size: commonest(runs, (run) => run.size) ?? anchor.size,
    font: commonest(runs, (run) => run.font) ?? anchor.font,
    runs,
    cells: cells.filter((cell) => cell.text),
    marked,
  };
}

function isListMark(text: string): boolean {
  return !`${text.trim()} `
    .replace(LIST_MARK, '')
    .replace(TICK_BOX, '')
    .replace(NUMBERING, '')
    .trim();
}

/** TeX prints an accent as a character of its own, beside its letter. */
function withAccents(text: string): string {
  return text.replace(/([´¨ˆ˜˘ˇ])(\p{L})/gu, (_, accent: string, letter: string) =>
    (letter + '\u0301\u0308\u0302\u0303\u0306\u030c'.charAt('´¨ˆ˜˘ˇ'.indexOf(accent))).normalize(),
  );
}
