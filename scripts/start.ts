import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { usualJudge } from '../pkg/cli/judge';
import type { JudgeSize } from '../pkg/core-types';
import { nodeCore } from '../pkg/runtime/node';
import { homeFolder } from '../pkg/storage/folders';
import { buildAll } from './lib/build-all';
import { findChromium, HOW_TO_INSTALL_CHROMIUM } from './lib/chromium';
import { getModels } from './lib/get-models';
import { startMirror } from './lib/mirror';
import { serveFolder } from './lib/serve-folder';
import { main, root, run, Stop } from './lib/shell';

const EXTENSION = join(root, 'dist', 'extension', 'chromium');
const CLI = join('dist', 'node', 'cli.js');
const SAMPLE_DRAFT = join('www', 'sample-draft');

await main(async () => {
  await buildAll();
  const judge = await chooseJudge();
  // The package's demo uses the light judge, and the set-up screen offers both.
  await getModels(judge === 'large' ? ['large_judge'] : []);
  const obstacle = await showInBrowser(judge);
  if (obstacle === undefined) return;
  showInTerminal(judge);
  console.log(`\n${obstacle}`);
  console.log(
    `To use the extension, open chrome://extensions, switch on "Developer mode", press "Load unpacked" and choose\n  ${EXTENSION}`,
  );
});

/** The one that the command line would use. */
async function chooseJudge(): Promise<JudgeSize> {
  const { PLUMBLINE_JUDGE: named, PLUMBLINE_MODELS_FROM: from } = process.env;
  if (named === 'light' || named === 'large') return named;
  if (named !== undefined) throw new Stop('PLUMBLINE_JUDGE takes light or large.');
  const core = nodeCore();
  const { size } = await usualJudge(core, from).finally(() => core.close());
  if (size === 'light')
    console.error('Using the light judge. Set PLUMBLINE_JUDGE=large once to get the large one.');
  return size;
}

/** Returns when the user closes the browser, or at once with the reason why none can be shown. */
async function showInBrowser(judge: JudgeSize): Promise<string | undefined> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY)
    return 'There is no display to open a browser on.';
  const executablePath = findChromium();
  if (!executablePath) return HOW_TO_INSTALL_CHROMIUM;
  const profile = join(homeFolder(), 'demo', 'profile');
  // Or Chromium goes on running the service worker of an earlier build.
  rmSync(join(profile, 'Default', 'Service Worker'), { recursive: true, force: true });
  const browser = await chromium
    .launchPersistentContext(profile, {
      executablePath,
      headless: false,
      viewport: null,
      colorScheme: null,
      chromiumSandbox: process.getuid?.() !== 0,
      args: [`--load-extension=${EXTENSION}`],
      ignoreDefaultArgs: ['--disable-extensions', '--enable-automation'],
    })
    .catch((error: Error) => `Chromium did not start: ${error.message.split('\n')[0]}`);
  if (typeof browser === 'string') return browser;

  const [site, mirror] = await Promise.all([serveFolder(join(root, 'www')), startMirror()]);
  const worker = browser.serviceWorkers()[0] ?? (await browser.waitForEvent('serviceworker'));
  const query = new URLSearchParams({ demo: `${site.url}/article.html`, mirror: mirror.url });
  if (judge === 'light') query.set('light', '');
  const page = browser.pages()[0] ?? (await browser.newPage());
  await page.goto(new URL(`/setup.html?${query.toString()}`, worker.url()).href);
  await page.bringToFront();
  // It fails only if the browser is closed first.
  showSampleDraft(page, `${site.url}/article.html`).catch(() => undefined);
  const demo = await serveFolder(join(root, 'dist', 'www'));
  console.error(`The package's demo is at ${demo.url}/index.html?models=${mirror.url}`);
  console.error('Chromium is open. Close it to stop.');
  await browser.waitForEvent('close', { timeout: 0 });
  site.close();
  demo.close();
  await mirror.close();
  return undefined;
}

/** The set-up ends on the article. The models are then ready, and the draft opens in a tab behind it. */
async function showSampleDraft(setup: Page, article: string): Promise<void> {
  const address = new URL('/draft.html?sample', setup.url()).href;
  await setup.waitForURL(article, { timeout: 0 });
  await (await setup.context().newPage()).goto(address);
  await setup.bringToFront();
}

function showInTerminal(judge: JudgeSize): void {
  const library = ['--library', join(homeFolder(), 'demo', 'library')];
  run(process.execPath, [CLI, 'library', 'add', join('www', 'sample-library.jsonl'), ...library]);
  const page = readFileSync(join(root, 'www', 'article.html'), 'utf8');
  const paragraphs = [...page.matchAll(/<p(?: id="\w+")?>(.*?)<\/p>/gs)].map(([, text = '']) =>
    text.replace(/\s+/g, ' '),
  );
  console.log('\nThe sample article, checked against the sample library:\n');
  const { status } = spawnSync(
    process.execPath,
    [CLI, 'check', '-', '--no-history', '--judge', judge, '--sources', 'library', ...library],
    {
      cwd: root,
      input: paragraphs.join('\n\n'),
      stdio: ['pipe', 'inherit', 'inherit'],
    },
  );
  if (status !== 0) throw new Stop('The sample article could not be checked.');
  console.log('\nThe sample draft, checked against its own sources:\n');
  const [draft, sources] = [join(SAMPLE_DRAFT, 'draft.txt'), join(SAMPLE_DRAFT, 'sources')];
  const terms = ['--document', sources, '--date', '2026-11-03', '--no-history', '--judge', judge];
  run(process.execPath, [CLI, 'draft', draft, ...terms]);
}
