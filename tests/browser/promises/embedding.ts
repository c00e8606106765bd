import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { root } from '../../../scripts/lib/shell';
import { states } from '../../support/browser';
import { column, pdfOf } from '../../support/files';
import { LLM_MODEL } from '../../support/llm-server';
import { article, BRIDGE, extension, KEY, llm, press, requested, serve, site } from './shared';

const STORY = [
  'The Varde tunnel carried 2 million lorries across the border in 2021.',
  'Its operator raised the toll for heavy lorries by 12% in 2022.',
  'The tunnel authority employed 340 engineers and guards in 2023.',
];

/** The workbench on a host whose jobs end at once. */
const BENCH = `
  import { h, render } from 'preact';
  import { Workbench } from './pkg/views/workbench/workbench';
  const host = {
    estimate: async () => ({ expected: 0, most: 0, exam: 0 }),
    start: async ({ request: { text } }) => ({ text, finished_at: text, setbacks: [] }),
  };
  const showReport = ({ text }) => h('output', {}, text);
  window.propose = (proposal) =>
    render(h(Workbench, { host, proposal, showReport, collections: [], sources: [] }), document.body);
  propose();`;

const open = (html: string): Promise<Page> =>
  extension.open(serve('/page.html', 'text/html', html));

describe('embedding', () => {
  test('published verdicts appear on an article that comes late, and return when it is replaced', async () => {
    const quotes = [
      {
        quote: 'It opened in 1932.',
        title: 'History',
        source: '',
        date: null,
        link: 'https://example.org/',
      },
    ];
    const verdict = {
      words: BRIDGE,
      claim: BRIDGE,
      before: '',
      after: '',
      verdict: 'TRUE',
      checked_at: '2026-01-05',
      quotes,
    };
    serve(
      '/verdicts.json',
      'application/json',
      JSON.stringify({ version: 1, verdicts: [verdict] }),
    );
    const page =
      await open(`<script>shown = []; addEventListener('plumbline-shown', ({ detail }) => shown.push(detail.shown))</script>
      <script type="module" src="/browser/viewer.js"></script><main></main>
      <plumbline-verdicts root="article" src="/verdicts.json"></plumbline-verdicts>`);
    await page.waitForFunction(() => shown[0] === 0);
    const isMarked = () =>
      [...(CSS.highlights.get('plumbline-TRUE') ?? [])].some((range) => !range.collapsed);
    for (let drawing = 0; drawing < 2; drawing++) {
      await page
        .locator('main')
        .evaluate((main, text) => (main.innerHTML = `<article><p>${text}</p></article>`), BRIDGE);
      await page.waitForFunction(isMarked);
      await expect.poll(() => states(page)).toEqual(['TRUE']);
    }
  });

  test('a file of the site is linked in the export, and a copy confirms nothing when checked again', async () => {
    const audit = 'The Saltmarsh Bridge carried 9,000 cars a day in 2024.';
    serve(
      '/audit.pdf',
      'application/pdf',
      pdfOf([column(72, 100, ['The counters ran all year.', audit])]),
    );
    serve('/wire.txt', 'text/plain', STORY.join(' '));
    const options = {
      judge: false,
      llm: { provider: 'openai-compatible', url: llm.url, model: LLM_MODEL, key: KEY },
    };
    const page =
      await open(`${article(audit, ...STORY)}<script type="module" src="/browser/element.js"></script>
      <plumbline-check editor auto root="article" models="/" library="/audit.pdf /wire.txt"></plumbline-check>
      <script>document.querySelector('plumbline-check').options = ${JSON.stringify(options)};
      results = []; addEventListener('plumbline-result', ({ detail }) => results.push(detail));
      addEventListener('plumbline-export', (event) => (event.preventDefault(), self.file = event.detail));
      const { attachShadow } = Element.prototype;
      Element.prototype.attachShadow = function () { return attachShadow.call(this, { mode: 'open' }) };</script>`);
    const tally = page.getByText('4 claims: 1 true, 3 uncertain.');
    await press(page, 'Download and continue');
    await tally.waitFor();
    await page.getByLabel(`Approve: ${audit}`).check();
    await press(page, 'Export 1 verdict');
    expect(await page.evaluate('file.publication.verdicts[0].quotes[0].link')).toBe(
      `${site.url}/audit.pdf#page=1`,
    );

    await page.reload();
    await tally.waitFor();
    await page.locator('plumbline-marks .badge').nth(1).press('Enter');
    await press(page.getByRole('dialog'), 'Check again');
    const again = await (await page.waitForFunction(() => results[4])).jsonValue();
    expect(again).toMatchObject({ verdict: 'UNCERTAIN', cached: false });
  });

  test('the demo counts the name tagger in its question before a debate with an interview', async () => {
    const page = await extension.open(`${site.url}/www/index.html`);
    await press(page, 'Debate or panel');
    await page.getByLabel('Statement').fill(BRIDGE);
    const buffer = Buffer.from('Jane Okafor remembers the bridge.');
    await page
      .getByLabel('Add files')
      .setInputFiles({ name: 'Jane.txt', mimeType: 'text/plain', buffer });
    const megabytesAsked = async () => {
      await press(page, 'Start the debate');
      const question = await page.locator('.consent').innerText();
      await press(page, 'Not now');
      return Number(/(\d+) MB/.exec(question)[1]);
    };
    const without = await megabytesAsked();
    await page.getByLabel('Interview: Jane').check();
    expect((await megabytesAsked()) - without).toBeGreaterThan(400);
    expect(requested.join()).not.toContain('NER');
  });

  test('a claim that is taken to the workbench replaces no report and nothing typed', async () => {
    const stdin = { contents: BENCH, resolveDir: root };
    const { outputFiles } = await build({ stdin, bundle: true, write: false });
    const page = await open('<!doctype html><body>');
    await page.addScriptTag({ content: outputFiles[0].text });
    const statement = page.getByLabel('Statement');
    await statement.fill('First.');
    await press(page, 'Start the debate');
    await press(page, 'Change it, or start another');
    await statement.fill('Half a thought');
    await page.evaluate(`propose({ text: 'Second.' })`);
    await expect.poll(() => statement.inputValue()).toBe('Second.');
    expect(await page.locator('output').textContent()).toBe('First.');
    await press(page, 'Put back what you had typed');
    await expect.poll(() => statement.inputValue()).toBe('Half a thought');
    await press(page, 'Start the debate');
    await page.getByText('Earlier report: First.').click();
    await expect
      .poll(() => page.locator('output').allTextContents())
      .toEqual(['Half a thought', 'First.']);
  });
});
