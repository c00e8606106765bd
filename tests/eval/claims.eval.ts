// How well sentences are split, and the ones worth checking are picked.
import { nodeCore } from '../../pkg/runtime/node';
import { type Figures, type Folders, mean, readRows } from '../../scripts/lib/measuring';
import { mapRows } from './support';

interface Row {
  id: string;
  text: string;
  label: string;
  sentences: string[];
}

export default async function claims(folders: Folders): Promise<Figures> {
  const core = nodeCore({});
  const flagged = (rows: Row[]): Promise<(Row & { flag: number })[]> =>
    mapRows('Rating', rows, async (row) => {
      const sentences = await core.run('rate_sentences', row.text);
      return { ...row, flag: Number(sentences.some(({ checkworthy }) => checkworthy)) };
    });
  try {
    // scripts/fit-checkworthiness.py fits on the other rows.
    const heldOut = readRows<Row>(folders, 'claimbuster', 'sentences').filter(
      ({ id }) => Number(id) % 5 === 0,
    );
    const debates = await flagged(heldOut);
    const news = await flagged(readRows<Row>(folders, 'checkthat-2025-subjectivity', 'sentences'));
    const share = (rows: typeof news, label: string): number =>
      mean(rows.filter((row) => row.label === label).map(({ flag }) => flag));
    const recall = share(debates, 'checkworthy');
    const precision = mean(
      debates.filter(({ flag }) => flag).map(({ label }) => Number(label === 'checkworthy')),
    );
    const rules = readRows<Row>(folders, 'golden-rules', 'cases');
    const passed = await mapRows('Splitting', rules, async ({ text, sentences }) => {
      const found = await core.run('rate_sentences', text);
      return found.map(({ text }) => text.replace(/\s+/g, ' ')).join('\n') === sentences.join('\n');
    });
    return {
      'ClaimBuster held-out rows': debates.length,
      'ClaimBuster precision': precision,
      'ClaimBuster recall': recall,
      'ClaimBuster F1': (2 * precision * recall) / (precision + recall),
      'CheckThat objective flagged': share(news, 'objective'),
      'CheckThat opinions flagged': share(news, 'subjective'),
      'CheckThat ratio': share(news, 'objective') / share(news, 'subjective'),
      'Golden rules passed': `${passed.filter(Boolean).length} of ${rules.length}`,
    };
  } finally {
    core.close();
  }
}
