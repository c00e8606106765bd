import { type Line, type Run, toLines } from './lines';

/** In ems. */
const MIN_GUTTER = 0.7;
const MIN_PROSE_WIDTH = 9;
const SECTION_GAP = 2;
const FIGURE_GAP = 4;

interface Gutter {
  x: number;
  lines: Line[];
}

/**
 * A page's columns in reading order. The longest gutter with prose on both sides cuts the page into
 * what is above, left, right and below, and each part is cut again. A table's gaps have no prose.
 */
export function toColumns(runs: Run[]): Line[][] {
  const lines = toLines(runs);
  const [gutter] = columnEdges(lines)
    .flatMap((x) => guttersAt(x, lines))
    .sort((a, b) => b.lines.length - a.lines.length || a.x - b.x);
  if (!gutter) return lines.length ? [lines] : [];
  const first = lines.indexOf(gutter.lines[0] as Line);
  const parts = [
    runsOf(lines.slice(0, first)),
    ...sides(gutter),
    runsOf(lines.slice(first + gutter.lines.length)),
  ];
  return parts.flatMap(toColumns);
}

const runsOf = (lines: Line[]): Run[] => lines.flatMap((line) => line.runs);

function sides({ x, lines }: Gutter): [Run[], Run[]] {
  const runs = runsOf(lines);
  return [runs.filter((run) => run.left < x), runs.filter((run) => run.left >= x)];
}

/** Just left of each place where several lines start, or go on after a gap. */
function columnEdges(lines: Line[]): number[] {
  const counts = new Map<number, number>();
  for (const { runs } of lines) {
    runs.forEach((run, index) => {
      if (run.left - (runs[index - 1]?.right ?? -Infinity) < MIN_GUTTER * run.size) return;
      // The second leaves room for a quote mark that hangs out of its column.
      for (const x of [run.left - 1, run.left - 0.6 * run.size].map(Math.floor))
        counts.set(x, (counts.get(x) ?? 0) + 1);
    });
  }
  return [...counts].filter(([, count]) => count > 1).map(([x]) => x);
}

function guttersAt(x: number, lines: Line[]): Gutter[] {
  const crosses = (run: Run): boolean => run.left < x && run.right > x - 0.3 * run.size;
  const stretches: Line[][][] = [[]];
  for (const [index, line] of lines.entries()) {
    const sections = stretches.at(-1) ?? [];
    const above = sections.at(-1)?.at(-1);
    // The short last line of a wide block belongs to that block.
    const gapTo = (other?: Line): number => Math.abs((other?.y ?? Infinity) - line.y) / line.size;
    const endsBlock =
      !above && gapTo(lines[index - 1]) < SECTION_GAP && gapTo(lines[index + 1]) > SECTION_GAP;
    const below = lines[index + 1]?.cells ?? [];
    const titlesTable =
      line.cells.length === 1 &&
      gapTo(above) > SECTION_GAP &&
      below.length > 3 &&
      !below.some(isProse);
    if (endsBlock || titlesTable || line.runs.some(crosses)) stretches.push([]);
    // The columns start afresh under a picture that spans them.
    else if (above && gapTo(above) > FIGURE_GAP) stretches.push([[line]]);
    else if (above && gapTo(above) < SECTION_GAP) sections.at(-1)?.push(line);
    else sections.push([line]);
  }
  return stretches.flatMap((sections) => {
    // A table above or below the columns may happen to have a gap in the same place.
    const belongs = (section: Line[]): boolean => !isTable({ x, lines: section });
    const kept = sections.slice(sections.findIndex(belongs), sections.findLastIndex(belongs) + 1);
    const gutter = { x, lines: kept.flat() };
    return gutter.lines.length > 1 && partsProse(gutter) ? [gutter] : [];
  });
}

/** The text that touches the gutter, on its left and on its right. */
function neighbours(gutter: Gutter): Run[][] {
  const [left, right] = sides(gutter);
  return [
    toLines(left).flatMap((line) => line.cells.slice(-1)),
    toLines(right).flatMap((line) => line.cells.slice(0, 1)),
  ];
}

function isProse(cell: Run): boolean {
  return (
    !cell.hasLeader &&
    cell.right - cell.left > MIN_PROSE_WIDTH * cell.size &&
    /\p{L}{2}/u.test(cell.text)
  );
}

function partsProse(gutter: Gutter): boolean {
  return neighbours(gutter).every((cells) => {
    // Long labels in a table all start with a capital, and end no sentence.
    if (
      cells.every(
        ({ text }) =>
          /^[\p{Lu}\d]/u.test(text) && !/[.,]$/.test(text) && text.split(' ').length < 6,
      )
    )
      return false;
    const prose = cells.filter(isProse).length;
    return prose > 1 && (prose >= cells.length * 0.6 || (prose > 7 && prose > cells.length * 0.3));
  });
}

function isTable(gutter: Gutter): boolean {
  const [left = [], right = []] = neighbours(gutter);
  return left.length > 0 && right.length > 0 && ![...left, ...right].some(isProse);
}
