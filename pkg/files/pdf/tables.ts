import type { Line, Run } from './lines';

/** In ems. */
const MAX_ROW_GAP = 3.5;

const overlap = (a: Run, b: Run): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** As much of a table as one page has. */
export interface TablePart {
  grid: string[][];
  columns: Run[];
  page: number;
}

/** The table that starts at a line, if one does: its cells, and how many lines it takes. */
export function tableAt(
  lines: Line[],
  start: number,
): { grid: string[][]; columns: Run[]; length: number } | undefined {
  const rows: Line[] = [];
  for (let line = lines[start]; line; line = lines[start + rows.length]) {
    const above = rows.at(-1);
    if (above && line.y - above.y > MAX_ROW_GAP * line.size) break;
    if (line.cells.length < 2 && !(above && isWrappedCell(line, above, rows))) break;
    rows.push(line);
  }
  const columns = widest(rows);
  const fits = (line: Line): boolean =>
    line.cells.length > 1 &&
    line.cells.every((cell) => columns.filter((column) => overlap(cell, column) > 0).length < 2);
  // The wide spaces of justified text do not line up.
  if (rows.filter(fits).length < Math.max(2, rows.filter((row) => row.cells.length > 1).length / 2))
    return undefined;
  return { grid: toGrid(rows, columns), columns, length: rows.length };
}

function widest(rows: Line[]): Run[] {
  return rows.reduce((most: Run[], row) => (row.cells.length > most.length ? row.cells : most), []);
}

function isWrappedCell(line: Line, above: Line, rows: Line[]): boolean {
  const [first, second] = widest(rows);
  if (!first || !second || line.y - above.y > 1.5 * line.size) return false;
  return line.left > first.right || (line.right < second.left && /^[\p{Ll}(]/u.test(line.text));
}

function toGrid(rows: Line[], columns: Run[]): string[][] {
  const grid: string[][] = [];
  rows.forEach((line, index) => {
    const row = columns.map(() => '');
    for (const cell of line.cells) {
      const overlaps = columns.map((column) => overlap(cell, column));
      const nearest = overlaps.indexOf(Math.max(...overlaps));
      row[nearest] = `${row[nearest]} ${cell.text}`.trim();
    }
    const above = grid.at(-1);
    const isClose = line.y - (rows[index - 1]?.y ?? 0) < 1.5 * line.size;
    const wraps = row.every(
      (cell, column) => !cell || !above?.[column] || /\p{L}/u.test(cell + above[column]),
    );
    if (above && isClose && wraps && (!row[0] || line.cells.length === 1))
      grid[grid.length - 1] = above.map((cell, column) => `${cell} ${row[column]}`.trim());
    else grid.push(row);
  });
  return grid;
}
