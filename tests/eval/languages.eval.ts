// Verdicts in other languages, with no key and the evidence given.
import type { Document, Verdict } from '../../pkg/core-types';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';
import { asEvidence, checkClaim, checkingEngine, labelled, scoreFigures } from './checking';
import { type ClaimRow, DAY, isHeldOut, mapRows, sample } from './support';

interface Row {
  id: string;
  claim: string;
  label: Verdict;
  evidence: Document[];
}
type Pair = Omit<Row, 'evidence'> & { language: string; evidence: string[]; titles: string[] };

const ROWS = 300;

export default async function languages(folders: Folders): Promise<Figures> {
  const { judge, tuning = false, rows = ROWS } = folders;
  const run = await checkingEngine(folders);
  await run('configure', {
    use_library: true,
    use_judge: true,
    sources: [],
    judge,
    other_languages: true,
  });
  const sets = {
    'fever-it': feverIt(folders, 'it', 'it'),
    'Italian claims, English evidence': feverIt(folders, 'it', 'en'),
    'English claims, Italian evidence': feverIt(folders, 'en', 'it'),
    memerag: memerag(folders),
  };
  const figures: Figures = {};
  for (const [set, all] of Object.entries(sets)) {
    const half = sample(
      all.filter((row) => isHeldOut(row) !== tuning),
      rows,
    );
    const results = await mapRows(set, half, async ({ claim, evidence, label }) => {
      return labelled(label, await checkClaim(run, claim, { evidence, date: DAY }));
    });
    Object.assign(figures, scoreFigures(set, await run('score', results)));
    figures[`${set}: not checkable`] = results.filter(({ verdict }) => !verdict).length;
  }
  return figures;
}

/** A pair is in the same half in both of its languages. */
function feverIt(folders: Folders, claims: string, sources: string): Row[] {
  const pairs = readRows<Pair>(folders, 'fever-it', 'pairs');
  const byId = new Map(pairs.map((pair) => [pair.id, pair]));
  const own = pairs.filter(({ language }) => language === claims);
  return own.map(({ id, claim, label }) => {
    const shared = id.slice(0, -claims.length);
    const { evidence, titles } = byId.get(shared + sources)!;
    return { id: `${shared}it`, claim, label, evidence: asEvidence(evidence, titles) };
  });
}

function memerag(folders: Folders): Row[] {
  const corpus = new Map(readRows<Document>(folders, 'memerag', 'corpus').map((it) => [it.id, it]));
  const rows = readRows<ClaimRow & { language: string }>(folders, 'memerag', 'claims');
  const own = rows.filter(({ language }) => ['de', 'es', 'fr'].includes(language));
  return own.map((row) => ({
    ...row,
    evidence: asEvidence(row.evidence_ids.map((id) => corpus.get(id)!.text)),
  }));
}
