// What a reader makes of a file, before it is joined into one text.

export interface Block {
  /** An item is a list item or a table row. Items follow one another without a blank line. */
  kind: 'heading' | 'paragraph' | 'item';
  text: string;
  /** The table that it is a row, a title or a subheading of. */
  table?: TableHead;
  row?: { number?: number; section?: string; cells: WrittenCell[] };
  /** `start` and the places in `times` count from the start of `text`. */
  turn?: { speaker?: string; start: number; times: [place: number, seconds: number][] };
  /** The day on which it was written, where that is not the document's. */
  date?: string;
  /** How many quotations it stands inside. */
  quoteDepth?: number;
}

export interface TableHead {
  titles: string[];
  sheet?: string;
  columns: string[];
}

export interface WrittenCell {
  column: number;
  /** What stands between the last value and this one. */
  lead: string;
  value: string;
}
