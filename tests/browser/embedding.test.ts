// The installed package, in a publisher's pages. The first test installs the models for the rest.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request as forward } from 'node:http';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { build, createServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startMirror } from '../../scripts/lib/mirror';
import { root } from '../../scripts/lib/shell';
import { scratchFolder, toJsonLines } from '../support/cli';
import { Consumer } from '../support/consumer';
import { EXAMPLES } from '../support/examples';
import { pdfOf } from '../support/files';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { scriptedAnswer } from '../support/scripted-llm';
import { axeViolations, folder, heardOf, Site } from '../support/site';
import { testDeliberation } from './embedding/deliberation';

const BRIDGE = 'The Saltmarsh Bridge opened to traffic in 1932.';
const BARRIER = 'The Ammer flood barrier cost £84 million to build.';
const ARCHIVE = [
  { id: 'memo', title: 'The Saltmarsh Bridge', text: 'The bridge opened to traffic in June 1932.' },
  {
    id: 'audit',
    title: 'Audit of the Ammer flood barrier <img src=x>',
    url: 'https://example.org/audit',
    text: 'The Ammer flood barrier was completed in 2023. Building the barrier cost £48 million.',
  },
];

const consumer = new Consumer(scratchFolder().path('consumer'));
const FILES = join(consumer.folder, 'node_modules/plumbline/dist/browser');
const site = new Site();

beforeAll(async () => {
  await Promise.all([consumer.installPacked(), site.start()]);
  site.mount('/plumbline', FILES);
  site.mount('/demo', join(root, 'dist/www'));
  site.file('/archive.jsonl', toJsonLines(ARCHIVE));
});
afterAll(() => site.close());

function article(embed: string, paragraphs = [BRIDGE, BARRIER]): string {
  return `<!doctype html><html lang="en"><title>Port Ellery</title><main><h1>Port Ellery</h1>${embed}
    <article>${paragraphs.map((text) => `<p>${text}</p>`).join('')}</article></main></html>`;
}

function open(html: string, policy?: string): Promise<Page> {
  const headers = policy && { 'content-security-policy': policy.replaceAll('\n', ' ') };
  site.file('/page.html', html, headers);
  return site.open('/page.html');
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const badges = (page: Page) => page.locator('plumbline-marks button.badge');
const verdictsOf = async (page: Page) =>
  (await heardOf(page, 'done')).claims.map(({ verdict }) => verdict);
const traces = (page: Page) =>
  page.evaluate(() => ({
    marks: [...CSS.highlights.values()].reduce((sum, { size }) => sum + size, 0),
    overlays: document.querySelectorAll('plumbline-marks').length,
    sheets: document.adoptedStyleSheets.length,
  }));
const NO_TRACES = { marks: 0, overlays: 0, sheets: 0 };

test.each([
  ['judge="large"', /needs a download of 10\d\d MB/],
  ['other-languages', /needs a download of 2\d{3} MB/],
])('with %s, the reader is asked with the larger size', async (attribute, question) => {
  const page = await open(article(EXAMPLES['check.html'].replace('root=', `${attribute} root=`)));
  await press(page, 'Check this article');
  await page.getByText(question).waitFor();
  expect(site.requests.join()).not.toContain('/resolve/');
});

test('under a strict policy, a reader is asked before the download, and gets badges', async () => {
  const embed = EXAMPLES['check.html'].replace('root=', 'models="/" root=');
  const page = await open(article(embed), EXAMPLES['same-origin.csp']);
  await page.getByRole('button', { name: 'Check this article' }).waitFor();
  expect(site.requests.join()).not.toMatch(/wasm|worker|archive/);

  await page.getByRole('button', { name: 'Check this article' }).press('Enter');
  await page.locator('.consent:focus', { hasText: /needs a download of 5\d\d MB/ }).waitFor();
  await press(page, 'Not now');
  await page.locator('plumbline-check').evaluate((element) => element.setAttribute('auto', ''));
  await page.getByText(/needs a download/).waitFor();
  expect(site.requests.join()).not.toContain('/resolve/');
  await press(page, 'Download and continue');
  await page.getByText('Downloading the judge').waitFor();

  expect(await verdictsOf(page)).toEqual(['TRUE', 'FALSE']);
  await page.getByText('2 claims: 1 true, 1 false.').waitFor();
  expect(await badges(page).first().getAttribute('aria-label')).toMatch(/^TRUE.*This site/);
  await badges(page).last().click();
  await page.getByRole('dialog').getByText('Building the barrier cost £48 million.').waitFor();
  // A tool that unfolds scrolls its card, and never the publisher's page.
  await page.evaluate(() => (document.body.style.height = '300vh'));
  await press(page, 'How this was checked');
  await expect
    .poll(() => page.getByRole('dialog').evaluate((card) => card.scrollTop))
    .toBeGreaterThan(0);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page
    .getByRole('dialog')
    .getByText('One source: a document in this site’s library')
    .waitFor();
  expect(
    await page
      .getByRole('dialog')
      .getByText(/your library/i)
      .count(),
  ).toBe(0);

  expect(site.errors).toEqual([]);

  // With no shared memory, the judge and the small models still have a team each, beside the engine.
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  expect(page.workers().length).toBeGreaterThanOrEqual(1 + 2 * Math.min(cores, 2));

  await page.locator('plumbline-check').evaluate((element) => element.remove());
  expect(await traces(page)).toEqual(NO_TRACES);
  await expect.poll(() => page.workers().length).toBe(0);
}, 400_000);

test('an editor approves and exports, and readers see that on the same words only', async () => {
  const desk = EXAMPLES['check.html'].replace('root=', 'editor auto root=');
  const editor = await open(article(desk, [BRIDGE]));
  await heardOf(editor, 'done');
  // Text that comes later is a part of its own, whose spans the export must move.
  const append = (story, text) => story.insertAdjacentHTML('beforeend', `<p>${text}</p>`);
  await editor.locator('article').evaluate(append, BARRIER);
  await heardOf(editor, 'done', 2);
  for (const claim of [BRIDGE, BARRIER]) await editor.getByLabel(`Approve: ${claim}`).check();
  await editor.locator('.left-out', { hasText: BRIDGE }).getByText('private sources').waitFor();
  await editor.getByRole('button', { name: 'Export 1 verdict', disabled: false }).waitFor();
  expect(await axeViolations(editor)).toEqual([]);
  const [download] = await Promise.all([
    editor.waitForEvent('download'),
    press(editor, 'Export 1 verdict'),
  ]);
  const file = readFileSync(await download.path(), 'utf8');
  expect(file).not.toContain('June 1932');

  site.file('/verdicts.json', file);
  site.file('/theme.css', EXAMPLES['theme.css']);
  const embed = `<link rel="stylesheet" href="/theme.css">${EXAMPLES['published.html']}`;
  const policy = "default-src 'self'; require-trusted-types-for 'script'";
  const page = await open(article(embed), policy);
  expect(await heardOf(page, 'shown')).toEqual({ shown: 1, missing: [] });
  expect(await badges(page).getAttribute('aria-label')).toMatch(/^FALSE.*example\.org.*£84/);
  await badges(page).click();
  const card = page.getByRole('dialog');
  expect(await card.getByRole('heading', { level: 4 }).textContent()).toBe(ARCHIVE[1].title);
  expect(await card.getByRole('link').getAttribute('href')).toMatch(
    /^https:\/\/example\.org\/audit/,
  );
  const ground = (element) => getComputedStyle(element).backgroundColor;
  expect(await badges(page).evaluate(ground)).toBe('rgb(122, 31, 92)');
  expect(await card.evaluate(ground)).toBe('rgb(255, 253, 245)');
  expect(await axeViolations(page)).toEqual([]);
  expect(site.requests.filter((path) => path.startsWith('/plumbline'))).toEqual([
    '/plumbline/viewer.js',
  ]);

  const rewrite = (text: string) =>
    page.locator('article p + p').evaluate((line, words) => (line.textContent = words), text);
  await rewrite(BARRIER.replace('84', '48'));
  expect(await heardOf(page, 'shown', 2)).toEqual({ shown: 0, missing: [BARRIER] });
  expect(await badges(page).count()).toBe(0);
  await rewrite(BARRIER);
  await badges(page).waitFor();
  expect(site.errors).toEqual([]);
  await page.locator('plumbline-verdicts').evaluate((element) => element.remove());
  expect(await traces(page)).toEqual(NO_TRACES);
});

test('the files work from another origin, under its policy', async () => {
  const cdn = await startMirror(folder(FILES));
  onTestFinished(() => cdn.close());
  const embed = EXAMPLES['check.html'].replace('/plumbline/', `${cdn.url}/`);
  const policy = EXAMPLES['other-origin.csp'].replaceAll('https://cdn.example', cdn.url);
  // With the barrier withdrawn from the archive, no verdict may rest on it.
  site.file('/archive.jsonl', toJsonLines(ARCHIVE.slice(0, 1)));
  onTestFinished(() => site.file('/archive.jsonl', toJsonLines(ARCHIVE)));
  const page = await open(article(embed), policy);
  await press(page, 'Check this article');
  expect(await verdictsOf(page)).toEqual(['TRUE', 'UNCERTAIN']);
  expect(site.errors).toEqual([]);
});

test.each([
  ['root="article"', 'root="#story"', undefined, 'Nothing on this page matches root="#story"'],
  ['/archive.jsonl', '/absent.jsonl', undefined, 'absent.jsonl could not be loaded (status 404)'],
  ['root=', 'sources="rumour" root=', undefined, 'There is no source "rumour"'],
  ['root=', 'judge="wise" root=', undefined, 'There is no judge "wise"'],
  ['', '', "script-src 'self'", "'wasm-unsafe-eval'"],
  ['', '', "worker-src 'none'", 'worker-src'],
])('a wrong set-up (%#) is named in the bar', async (right, wrong, policy, cause) => {
  const page = await open(article(EXAMPLES['check.html'].replace(right, wrong)), policy);
  await press(page, 'Check this article');
  const { message, next_step } = await heardOf(page, 'error');
  expect(`${message} ${next_step}`).toContain(cause);
  expect(await page.getByRole('alert').textContent()).toContain(cause);
});

test('an LLM is reached through the proxy, which alone has the key', async () => {
  const llm = await startLlmServer({ key: 'the-key', answer: scriptedAnswerToAnyFormat });
  onTestFinished(llm.close);
  consumer.write('llm-proxy.mjs', EXAMPLES['llm-proxy.mjs']);
  const env = { LLM_URL: llm.url, LLM_MODEL, LLM_KEY: 'the-key', PORT: '0' };
  const proxy = spawn(process.execPath, ['llm-proxy.mjs'], { cwd: consumer.folder, env });
  onTestFinished(() => void proxy.kill());
  const port = /\d+/.exec(String(await once(proxy.stdout, 'data')))[0];
  site.route('/llm', (request, response) => {
    const { url: path, method, headers } = request;
    const answer = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    request.pipe(forward({ host: '127.0.0.1', port, path, method, headers }, answer));
  });
  // The plug-in's script runs before the element is defined.
  site.file('/llm-plug-in.js', EXAMPLES['llm-plug-in.js']);
  const embeds = {
    default: EXAMPLES['check.html'].replace('root=', 'llm-url="/llm" root='),
    'Our LLM': `${EXAMPLES['check.html']}<script src="/llm-plug-in.js"></script>`,
  };
  for (const [name, embed] of Object.entries(embeds)) {
    const page = await open(article(embed, [BARRIER]));
    await page.locator('plumbline-check').evaluate((element) => {
      element.options = { ...element.options, judge: false };
    });
    await press(page, 'Check this article');
    const { claims } = await heardOf(page, 'done');
    expect(claims).toMatchObject([{ verdict: 'FALSE', decided_by: expect.stringContaining(name) }]);
    await page.close();
  }
});

/** The plug-in sends the schema only inside its prompt. */
function scriptedAnswerToAnyFormat({ system, user }) {
  const schema = JSON.parse(/JSON schema:\n(.*)/.exec(system)[1]);
  return scriptedAnswer()({ system, user, schema });
}

test('a Vite app works, built and in development', async () => {
  consumer.write('index.html', article('<script type="module" src="/main.js"></script>'));
  consumer.write(
    'main.js',
    `import { createPlumbline } from 'plumbline';
    import 'plumbline/element';
    import 'plumbline/viewer';
    globalThis.plumbline = createPlumbline({ library: 'vite' });`,
  );
  const config = { root: consumer.folder, base: '/app/', configFile: false, logLevel: 'warn' };
  await build(config);
  site.mount('/app', join(consumer.folder, 'dist'));
  const built = await site.open('/app/index.html');
  const pdf = pdfOf([[[40, 120, 'The Saltmarsh Bridge opened to traffic in June 1932.']]]);
  const verdict = await built.evaluate(
    async ([claim, bytes]) => {
      await plumbline.library.add([new File([new Uint8Array(bytes)], 'bridge.pdf')]);
      return (await plumbline.check(claim)).claims[0].verdict;
    },
    [BRIDGE, [...pdf]],
  );
  expect(verdict).toBe('TRUE');
  expect(await built.evaluate(() => typeof customElements.get('plumbline-check'))).toBe('function');
  await built.close();

  const vite = await createServer({ ...config, server: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => vite.close());
  await vite.listen();
  const page = await site.open(vite.resolvedUrls.local[0]);
  await page.waitForFunction(() => globalThis.plumbline);
  expect(await page.evaluate((claim) => plumbline.findClaims(claim), BRIDGE)).toHaveLength(1);
});

test('the demo checks its sample, takes a document and exports, on a phone too', async () => {
  const page = await site.open('/demo/index.html');
  await press(page, 'Try the sample');
  await page.getByText(/^\d claims: \d true, \d false/).waitFor();
  await page.getByLabel(`Approve: ${BARRIER}`).check();
  await page.getByLabel(/Approve: .*library open/).check();
  await page.locator('.left-out', { hasText: 'library open' }).waitFor();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Export 1 verdict'),
  ]);
  const { verdicts } = JSON.parse(readFileSync(await download.path(), 'utf8'));
  expect(verdicts).toMatchObject([{ words: BARRIER, verdict: 'FALSE' }]);

  await page.getByLabel('Drop documents here').setInputFiles([
    { name: 'Tolls.txt', mimeType: 'text/plain', buffer: Buffer.from('Tolls ended in 1974.') },
    { name: 'blank.pdf', mimeType: 'application/pdf', buffer: Buffer.alloc(0) },
  ]);
  await page.getByRole('button', { name: 'Remove Tolls' }).waitFor();
  await page.getByText('blank.pdf is empty.').waitFor();

  expect(await axeViolations(page)).toEqual([]);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 375, height: 700 });
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  expect(site.errors).toEqual([]);
});

testDeliberation(site);
