// Verdicts on sets that come with each claim's evidence. Nothing was fitted on any of them.
import type { Labelled, Verdict } from '../../pkg/core-types';
import { type Figures, type Folders, mean, readRows } from '../../scripts/lib/measuring';
import { asEvidence, checkClaim, checkingEngine, labelled, scoreFigures } from './checking';
import { isHeldOut, sample, mapRows } from './support';

interface Pair {
  id: string;
  claim: string;
  evidence: string[];
  titles?: string[];
  label: Verdict;
  subset?: string;
  two_way?: boolean;
  /** As DD-MM-YYYY. */
  claim_date?: string;
}

const ROWS = { 'climate-fever': 150, averitec: 150, 'quantemp-sample': 60 };
const ROWS_OF_EACH_SUBSET = 60;

export default async function givenEvidence(folders: Folders): Promise<Figures> {
  const run = await checkingEngine(folders);
  const judge = (name: string, rows: Pair[]): Promise<Labelled[]> =>
    mapRows(name, rows, async ({ claim, evidence, titles, label, claim_date }) => {
      const date = claim_date
        ?.split('-')
        .reverse()
        .map((part) => part.padStart(2, '0'))
        .join('-');
      return labelled(
        label,
        await checkClaim(run, claim, { evidence: asEvidence(evidence, titles), date }),
      );
    });
  const figures: Figures = {};
  for (const [set, count] of Object.entries(ROWS)) {
    const results = await judge(
      set,
      sample(readRows<Pair>(folders, set, 'pairs').filter(isHeldOut), count),
    );
    Object.assign(figures, scoreFigures(set, await run('score', results)));
  }
  const equate = readRows<Pair>(folders, 'equate', 'pairs');
  for (const subset of new Set(equate.map((row) => row.subset))) {
    const rows = sample(
      equate.filter((row) => row.subset === subset),
      ROWS_OF_EACH_SUBSET,
    );
    const results = await judge(`equate ${subset}`, rows);
    const isRight = ({ label, verdict }: Labelled) =>
      rows[0].two_way
        ? (label === 'TRUE') === (verdict === 'TRUE')
        : label === (verdict ?? 'UNCERTAIN');
    const confirmed = results.filter(({ verdict }) => verdict === 'TRUE');
    figures[`equate ${subset}: accuracy`] = mean(results.map((row) => Number(isRight(row))));
    figures[`equate ${subset}: TRUE verdicts right`] =
      `${confirmed.filter(isRight).length} of ${confirmed.length}`;
  }
  return figures;
}
