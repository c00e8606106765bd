// How many mentions of people `batch anonymize` removes, and how many other words it keeps.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { showModelProgress } from '../../pkg/cli/terminal';
import { nodeCore } from '../../pkg/runtime/node';
import { type Figures, type Folders, mean, readRows } from '../../scripts/lib/measuring';
import { mapRows } from './support';

interface Span {
  start: number;
  end: number;
}

interface Row {
  text: string;
  entities: (Span & { type: string })[];
}

/** The rules were written with the names of these first rows in view. */
const SEEN_ROWS = 40;
const TITLE = /^(Mr|Mrs|Ms|Miss|Dr)$/;

const overlap = (one: Span, other: Span): boolean => one.start < other.end && other.start < one.end;

export default async function anonymize(folders: Folders): Promise<Figures> {
  const most = Number(process.env.PLUMBLINE_EVAL_ROWS ?? Infinity);
  const rows = readRows<Row>(folders, 'tab-echr', 'entities').slice(SEEN_ROWS, SEEN_ROWS + most);
  // The set names real people, who must not stay in the user's map.
  const records = mkdtempSync(join(tmpdir(), 'plumbline-records-'));
  const core = nodeCore({ records, onModelProgress: showModelProgress });
  try {
    const results = await mapRows('Anonymising', rows, async (row) =>
      score(row, (await core.run('anonymize', { text: row.text })).spans),
    );
    const [removed, kept] = [
      results.flatMap((result) => result.removed),
      results.flatMap((result) => result.kept),
    ];
    return {
      'TAB documents': rows.length,
      'PERSON mentions': removed.length,
      'PERSON mentions wholly removed': mean(removed),
      'Words outside entities': kept.length,
      'Words outside entities kept': mean(kept),
    };
  } finally {
    core.close();
    rmSync(records, { recursive: true, force: true });
  }
}

function score({ text, entities }: Row, replaced: Span[]): { removed: number[]; kept: number[] } {
  // The set counts code points.
  const units = (offset: number): number => [...text].slice(0, offset).join('').length;
  const marked = entities.map((one) => ({ ...one, start: units(one.start), end: units(one.end) }));
  const words = [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)].map(({ 0: word, index }) => {
    const span = { start: index, end: index + word.length };
    return { ...span, word, isKept: !replaced.some((other) => overlap(span, other)) };
  });
  const isRemoved = (mention: Span): boolean =>
    words.every((one) => !overlap(one, mention) || !one.isKept || TITLE.test(one.word));
  const outside = words.filter((word) => !marked.some((entity) => overlap(word, entity)));
  return {
    removed: marked.filter(({ type }) => type === 'PERSON').map((one) => Number(isRemoved(one))),
    kept: outside.map(({ isKept }) => Number(isKept)),
  };
}
