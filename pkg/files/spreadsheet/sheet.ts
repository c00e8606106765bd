// One sheet, as either format's reader fills it in.
import { tooLarge } from '../content';
import type { GridRow } from '../table';

export const MAX_ROWS = 1_048_576;
export const MAX_COLUMNS = 16_384;
/** Of a workbook, with the empty ones to the left of a value. */
const MAX_CELLS = 5_000_000;

export interface Workbook {
  sheets: Sheet[];
  title?: string;
  author?: string;
  saved?: string;
}

/** Rows and columns count from 0. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Refuses the workbook once its sheets have taken up too many cells. */
export function cellCounter(name: string): (cells: number) => void {
  let count = 0;
  return (cells) => {
    if ((count += cells) > MAX_CELLS) throw tooLarge(name, `it has more than ${MAX_CELLS} cells`);
  };
}

export const columnName = (column: number): string =>
  (column < 26 ? '' : columnName(Math.floor(column / 26) - 1)) +
  String.fromCharCode(65 + (column % 26));

export class Sheet {
  isHidden = false;
  readonly hiddenColumns = new Set<number>();
  readonly merges: Area[] = [];
  /** The addresses of the formulas whose result was not saved. */
  readonly uncomputed: string[] = [];
  readonly #rows = new Map<number, string[]>();
  readonly #hiddenRows = new Set<number>();
  #width = 0;

  constructor(
    readonly name: string,
    private readonly count: (cells: number) => void,
  ) {}

  set(row: number, column: number, text: string): void {
    if (!(row >= 0 && row < MAX_ROWS && column >= 0 && column < MAX_COLUMNS))
      throw new Error('a cell lies outside its sheet');
    const cells = this.#rows.get(row) ?? [];
    this.count(Math.max(column + 1 - cells.length, 1));
    while (cells.length < column) cells.push('');
    cells[column] = text;
    this.#rows.set(row, cells);
    this.#width = Math.max(this.#width, cells.length);
  }

  hideRow(row: number): void {
    this.#hiddenRows.add(row);
  }

  setUncomputed(row: number, column: number): void {
    this.count(1);
    this.uncomputed.push(`${columnName(column)}${row + 1}`);
  }

  get isEmpty(): boolean {
    return !this.#rows.size;
  }

  /** The numbers of the hidden rows, and the names of the hidden columns, that hold something. */
  hidden(): { rows: string[]; columns: string[] } {
    const used = new Set<number>();
    for (const cells of this.#rows.values())
      cells.forEach((cell, column) => cell && this.hiddenColumns.has(column) && used.add(column));
    return {
      rows: [...this.#hiddenRows].filter((row) => this.#rows.has(row)).map((row) => `${row + 1}`),
      columns: [...used].sort((a, b) => a - b).map(columnName),
    };
  }

  /** The rows that can be seen, with a merged cell in every place that it covers. */
  shownRows(): GridRow[] {
    for (const area of this.merges) this.#spread(area);
    const shown: GridRow[] = [];
    let [last, isAfterGap] = [-1, false];
    for (const [row, all] of [...this.#rows].sort((a, b) => a[0] - b[0])) {
      for (let between = last + 1; between < row && !isAfterGap; between++)
        isAfterGap = !this.#hiddenRows.has(between);
      last = row;
      if (this.#hiddenRows.has(row)) continue;
      const cells = all.map((cell, column) => (this.hiddenColumns.has(column) ? '' : cell));
      while (cells.at(-1) === '') cells.pop();
      if (cells.length) shown.push({ cells, number: row + 1, isAfterGap });
      isAfterGap = !cells.length;
    }
    return shown;
  }

  #spread({ top, left, bottom, right }: Area): void {
    const text = this.#rows.get(top)?.[left];
    if (!text) return;
    for (let row = top; row <= bottom; row++) {
      this.count(1);
      // A row that holds nothing else only makes the cell taller.
      if (!this.#rows.has(row)) continue;
      for (let column = left; column <= Math.min(right, this.#width - 1); column++)
        this.set(row, column, text);
    }
  }
}
