// The only Node tests that run the multilingual models. All texts are made up.
import { cpSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { createPlumbline, type PlumblineOptions } from '../../pkg/api/node';
import { startMirror } from '../../scripts/lib/mirror';
import { fromJsonLines, NO_SOURCES, runCli, scratchFolder, toJsonLines } from '../support/cli';
import { homeWith } from '../support/homes';

const scratch = scratchFolder();
const env = { PLUMBLINE_OTHER_LANGUAGES: undefined };
const SLOW = { timeout: 600_000 };
const MAGNITUDE = {
  id: 'foreign-magnitude',
  claim: 'Die Brücke von Osk kostete 3,7 Milliarden Euro.',
  evidence: ['Die Brücke von Osk kostete 3,7 Millionen Euro.'],
};
const BARRIER = 'The Ammer flood barrier was completed in 2019.';
const LIBRARY = 'Die Bibliothek der Stadt Marden hat mehr als 240.000 Bücher.';
const DISTRACTORS = [
  'The Saltmarsh Bridge opened to traffic in 1932.',
  'Port Ellery has a fishing fleet of 40 boats.',
  'Der Hafen von Osk wurde im Jahr 1911 gebaut.',
  'Le musée de Varenne est fermé le lundi et le mardi.',
];

function plumblineWith(options: PlumblineOptions) {
  const plumbline = createPlumbline({ sources: [], ...options });
  onTestFinished(() => plumbline.close());
  return plumbline;
}

async function batch(rows: object[], env: NodeJS.ProcessEnv, ...options: string[]) {
  const input = toJsonLines(rows);
  const { stdout } = await runCli(['batch', 'check', '-', ...NO_SOURCES, ...options], {
    input,
    env,
  });
  return fromJsonLines(stdout);
}

/** A user with the English models alone, and a mirror that has nothing and notes what is asked of it. */
async function englishReader(name: string) {
  const asked: string[] = [];
  const mirror = await startMirror((request, response) => {
    asked.push(request.url);
    response.writeHead(404).end();
  });
  onTestFinished(() => mirror.close());
  const home = homeWith(scratch.path(name), ['embedder', 'ranker', 'judge']);
  const own = { ...env, PLUMBLINE_MODELS_FROM: mirror.url, PLUMBLINE_JUDGE: 'light' };
  return { asked, mirror, env: { ...home, ...own } };
}

test('the command line reads German unasked, and not Hindi or Polish', SLOW, async () => {
  const evidence = ['Warsaw is the capital of Poland.'];
  const [german, ...others] = await batch(
    [
      MAGNITUDE,
      { claim: 'वारसॉ पोलैंड की राजधानी है।', evidence },
      { claim: 'Warszawa jest stolicą Polski i największym miastem w kraju.', evidence },
    ],
    env,
  );
  expect(german).toMatchObject({ verdict: 'FALSE', citations: [{ quote: MAGNITUDE.evidence[0] }] });
  const refused = { verdict: null, reason: expect.stringMatching(/^Language not supported:/) };
  expect(others).toMatchObject([refused, refused]);
});

test('a claim finds a passage in the other language, and its report verifies', SLOW, async () => {
  const plumbline = plumblineWith({
    library: scratch.path('mixed'),
    sources: ['library'],
    otherLanguages: true,
  });
  await plumbline.library.add([...DISTRACTORS, BARRIER, LIBRARY]);
  const options = { oneClaim: true, cache: 'off' as const };
  const german = await plumbline.check(
    'Die Hochwassersperre an der Ammer wurde 2019 fertiggestellt.',
    options,
  );
  expect(german.claims).toMatchObject([{ verdict: 'TRUE', citations: [{ quote: BARRIER }] }]);
  const english = await plumbline.check(
    'The Marden town library has more than 240,000 books.',
    options,
  );
  expect(english.claims).toMatchObject([
    { verdict: 'TRUE', citations: [{ quote: LIBRARY, language: 'de' }] },
  ]);
  const { code, stdout } = await runCli(['verify', '-'], { input: JSON.stringify(german), env });
  expect([code, stdout]).toEqual([0, expect.stringContaining('The report fits its evidence')]);
});

test('a library of release 0.1 takes a German document', SLOW, async () => {
  const library = scratch.path('released');
  cpSync('tests/fixtures/stored-by-0.1/library', library, { recursive: true });
  const run = async (...args: string[]) =>
    JSON.parse((await runCli([...args, '--library', library, '--json'], { env })).stdout);
  await run('library', 'add', scratch.write('bibliothek.txt', LIBRARY));
  expect(await run('library', 'list')).toMatchObject({ total: 3, unindexed: 0 });
  const claim = 'In der Bibliothek der Stadt Marden gibt es mehr als 240.000 Bücher.';
  expect((await run('check', '--sources', 'library', '--claim', claim)).claims).toMatchObject([
    { verdict: 'TRUE', citations: [{ quote: LIBRARY }] },
  ]);
});

test('a German draft has two wrong figures', SLOW, async () => {
  const opened = 'Die Brücke von Osk wurde im Jahr 2019 eröffnet.';
  const draft = scratch.write(
    'entwurf.txt',
    `${opened} Jeden Tag fahren dort 19.000 Autos über den Fluss. Die Brücke ist 820 Meter lang.`,
  );
  const source = scratch.write(
    'bericht.txt',
    `Der Stadtrat hat am Montag seinen Bericht über den Verkehr vorgelegt. ${opened} Die Brücke ist 280 Meter lang. Jeden Tag fahren dort 9.000 Autos über den Fluss.`,
  );
  const { stdout } = await runCli(['draft', draft, '--document', source, '--json'], { env });
  const { sentences } = JSON.parse(stdout);
  expect(sentences.map(({ status }) => status)).toEqual(['confirmed', 'problem', 'problem']);
  expect(JSON.stringify(sentences[1].findings)).toContain('dort 9.000 Autos');
});

test('the command line fetches them only when needed or told to', async () => {
  const { asked, env } = await englishReader('command-line');
  const english = { claim: BARRIER, evidence: [BARRIER] };
  expect(await batch([english], env)).toMatchObject([{ verdict: 'TRUE' }]);
  const library = scratch.path('english');
  await runCli(['library', 'add', scratch.write('barrier.txt', BARRIER), '--library', library], {
    env,
  });
  const claim = ['check', '--claim', MAGNITUDE.claim, '--sources', 'library', '--library', library];
  for (const off of [
    await runCli([...claim, '--no-other-languages'], { env }),
    await runCli(claim, { env: { ...env, PLUMBLINE_OTHER_LANGUAGES: 'off' } }),
  ])
    expect(off.stdout).toContain('--other-languages');
  expect(asked).toEqual([]);

  await batch([MAGNITUDE], env);
  expect(asked.splice(0).join()).toMatch(/multilingual/i);
  await batch([english], env, '--other-languages');
  expect(asked.join()).toMatch(/multilingual/i);
});

test('the API fetches nothing untold, and tells the size', async () => {
  const { asked, mirror, env } = await englishReader('api');
  const home = process.env.PLUMBLINE_HOME;
  process.env.PLUMBLINE_HOME = env.PLUMBLINE_HOME;
  onTestFinished(() => {
    if (home === undefined) delete process.env.PLUMBLINE_HOME;
    else process.env.PLUMBLINE_HOME = home;
  });
  const untold = plumblineWith({ modelsFrom: mirror.url });
  const { claims } = await untold.check(MAGNITUDE.claim, { evidence: MAGNITUDE.evidence });
  expect(claims).toMatchObject([{ state: 'not_checkable', remedy: { type: 'add_languages' } }]);
  expect(await untold.models.bytesToDownload()).toBe(0);
  const told = plumblineWith({ modelsFrom: mirror.url, otherLanguages: true });
  expect(await told.models.bytesToDownload()).toBeGreaterThan(1e9);
  expect(asked).toEqual([]);
  expect(() => createPlumbline({ otherLanguages: 'yes' as never })).toThrow('true or false');
});
