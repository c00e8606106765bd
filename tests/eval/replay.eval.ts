// Decides the saved cases again under today's policy, and counts what each rule stopped. It runs no model.
import { existsSync, readdirSync } from 'node:fs';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';
import { Stop } from '../../scripts/lib/shell';
import { checkingEngine, scoreFigures } from './checking';
import { casesFolder, type Saved } from './verdicts';

export default async function replay(folders: Folders): Promise<Figures> {
  if (!existsSync(casesFolder(folders)))
    throw new Stop(
      'No case is saved yet. Run an evaluation of verdicts first, such as fool-me-twice.',
    );
  const run = await checkingEngine(folders);
  const figures: Figures = {};
  for (const name of readdirSync(casesFolder(folders)).map((file) =>
    file.replace(/\.jsonl$/, ''),
  )) {
    const rows = readRows<Saved>({ ...folders, data: casesFolder(folders) }, '', name);
    const cases = rows.map(({ label, result }) => ({
      // Without its evidence, no verdict on a claim is right.
      label: name.includes('blind') ? ('UNCERTAIN' as const) : label,
      case: result.state === 'checked' ? result.trail.case : null,
    }));
    const { scores, vetoes } = await run('replay', cases);
    Object.assign(figures, scoreFigures(name, scores));
    for (const { by, right, wrong } of vetoes)
      figures[`${name}: stopped by ${by}`] = `${right} right, ${wrong} wrong`;
  }
  return figures;
}
