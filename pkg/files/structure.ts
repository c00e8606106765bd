// The tables, turns and datelines of a text, from where its blocks came to stand.
import type { SourceBlock, SourceCell, SourceRow, SourceTable } from '../core-types';
import { isFootnote, isUnitNote } from './cells';
import type { Block, TableHead, WrittenCell } from './block';

export interface PlacedBlock extends Block {
  /** Of its words, after the mark of an item or a heading. */
  start: number;
}

const MAX_TITLE_CHARS = 200;
/** How many lines above or below a table may belong to it. */
const CAPTION_REACH = 3;
const NUMBERED =
  /^(?:table|tab\.|tableau|tabelle|tabla|exhibit|schedule|appendix) ?[A-Z]?[\dIVX]*\b/i;

export function structureOf(placed: PlacedBlock[]): SourceBlock[] {
  const found: SourceBlock[] = [];
  const tables = new Map<TableHead, { rows: SourceRow[]; first: number; last: number }>();
  placed.forEach(({ start, text, table, row, turn }, index) => {
    const end = start + text.length;
    if (table) {
      const seen = tables.get(table) ?? { rows: [], first: index, last: index };
      tables.set(table, seen);
      seen.last = index;
      if (row)
        seen.rows.push(given({ start, end, ...row, cells: located(row.cells, text, start) }));
    }
    if (turn) {
      const times = turn.times.map(([at, seconds]): [number, number] => [start + at, seconds]);
      const span = { start: start + turn.start, end };
      found.push(
        given({ kind: 'turn', ...span, speaker: turn.speaker, times, is_captioned: true }),
      );
    }
  });
  for (const [{ titles, sheet, columns }, { rows, first, last }] of tables) {
    const above = placed.slice(Math.max(first - CAPTION_REACH, 0), first).reverse();
    const below = placed.slice(last + 1, last + 2 + CAPTION_REACH);
    const table: SourceTable = { caption: caption(titles, above, below), sheet, columns, rows };
    if (rows.length) found.push(given({ kind: 'table', ...table }));
  }
  return [...found, ...datelines(placed)];
}

/** Without the fields that are absent, so that a stored document equals a fresh one. */
const given = <Fields extends object>(fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;

/** A row of a form has lost its unticked cells since it was written. */
function located(cells: WrittenCell[], line: string, start: number): SourceCell[] {
  let from = 0;
  return cells.flatMap(({ column, lead, value }) => {
    const at = line.indexOf(lead + value, from);
    if (at < 0 || !value) return [];
    from = at + lead.length + value.length;
    return { start: start + from - value.length, end: start + from, column };
  });
}

/** `above` starts with the nearest. */
function caption(titles: string[], above: Block[], below: Block[]): string | undefined {
  const lines = [...titles];
  const isTitled = (): boolean => lines.some((line) => NUMBERED.test(line) || !isUnitNote(line));
  const followsTable = above.some(({ table }) => table);
  for (const { kind, text, table } of above) {
    if (lines.some((line) => NUMBERED.test(line)) || (followsTable && isFootnote(text))) break;
    if (table || kind === 'item' || text.length > MAX_TITLE_CHARS) break;
    const isTitle = kind === 'heading' || !/[.!?]$/.test(text);
    if (!NUMBERED.test(text) && !isUnitNote(text) && (isTitled() || !isTitle)) break;
    lines.unshift(text);
    if (kind === 'heading') break;
  }
  for (const [index, { kind, text, table }] of below.slice(0, CAPTION_REACH).entries()) {
    const isNote = isFootnote(text);
    const headsNext = !isNote && !text.endsWith('.') && below[index + 1]?.table;
    if (table || kind !== 'paragraph' || headsNext) break;
    const isNumbered = NUMBERED.test(text);
    if (isNumbered && (index > 0 || lines.some((line) => NUMBERED.test(line)))) break;
    if (isUnitNote(text) || (isNumbered && text.length <= MAX_TITLE_CHARS)) lines.push(text);
    else if (!isNote) break;
  }
  return lines.join('\n') || undefined;
}

function datelines(placed: PlacedBlock[]): SourceBlock[] {
  const found: Extract<SourceBlock, { kind: 'dateline' }>[] = [];
  placed.forEach(({ start, text, date }, index) => {
    if (!date) return;
    const [open, end] = [found.at(-1), start + text.length];
    if (open && placed[index - 1]?.date === date) open.end = end;
    else found.push({ kind: 'dateline', start, end, date });
  });
  return found;
}
