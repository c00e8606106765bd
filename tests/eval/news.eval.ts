// Real articles against a library that holds almost nothing on them. Nearly any FALSE is wrong.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';
import { checkingEngine } from './checking';
import { mapRows, withLibrary } from './support';

const ARTICLES = 10;

export default async function news(folders: Folders): Promise<Figures> {
  const pages = readRows<{ id: string; url: string; text: string }>(
    folders,
    'article-extraction',
    'pages',
  );
  await withLibrary(folders, 'fool-me-twice', async () => undefined);
  if (!existsSync(join(folders.work, 'news')))
    cpSync(join(folders.work, 'fool-me-twice'), join(folders.work, 'news'), { recursive: true });
  const run = await checkingEngine(folders, 'news');
  await run(
    'add_documents',
    pages.map(({ id, url, text }) => ({ id, url, text, title: '' })),
  );
  await run('index_library', null);
  const english = pages.filter(
    ({ text }) => (text.match(/\bthe\b/g) ?? []).length > text.length / 200,
  );
  const reports = await mapRows('Articles', english.slice(0, ARTICLES), ({ text, url }) =>
    run('check', { text, url, cache: 'off' }),
  );
  const checked = reports
    .flatMap(({ claims }) => claims)
    .filter((claim) => claim.state === 'checked');
  const decided = checked.filter(({ verdict }) => verdict !== 'UNCERTAIN');
  for (const { verdict, text, citations } of decided)
    console.error(`${verdict}: ${text}\n  ${citations[0].title}: ${citations[0].quote}`);
  const refuted = decided.filter(({ verdict }) => verdict === 'FALSE').length;
  return {
    'Claims checked': checked.length,
    TRUE: decided.length - refuted,
    FALSE: refuted,
    'Share FALSE': refuted / checked.length,
  };
}
