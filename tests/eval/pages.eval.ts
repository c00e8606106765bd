// How well articles are found and marked. A screenshot and a row of each page go to `<work>/pages`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from '../../scripts/lib/measuring';
import { QUIET, Reader, type SavedPage, savedPages } from './pages';
import { type Evaluation, mapRows } from './support';

const RUN = 4;
/** A claim is in the body if this share of its runs of words is. */
const MOSTLY = 0.7;

const WATCH = `
  window.shift = 0;
  new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (shift += value)))
    .observe({ type: 'layout-shift' });
  window.boxes = () => [...document.body.querySelectorAll('*')]
    .map((element) => [element.offsetLeft, element.offsetTop, element.offsetWidth, element.offsetHeight].join())
    .concat(document.documentElement.scrollWidth, document.documentElement.scrollHeight);
  window.before = boxes();`;

/** By the browser's own account of a range's visible text, less its footnote marks. */
const MARKED = `ranges().map((range) => {
  const hidden = [...(range.commonAncestorContainer.querySelectorAll?.('sup') ?? [])]
    .filter((mark) => range.intersectsNode(mark) && /^\\[/.test(mark.innerText));
  getSelection().removeAllRanges();
  getSelection().addRange(range);
  const text = String(getSelection()) || String(range);
  getSelection().removeAllRanges();
  return hidden.reduce((text, mark) => text.replace(mark.innerText, ''), text);
})`;

const evaluate: Evaluation = async (folders) => {
  const folder = join(folders.work, 'pages');
  mkdirSync(folder, { recursive: true });
  const reader = await Reader.start();
  try {
    const rows = await mapRows('Pages', savedPages(folders), async (page) => {
      const row = await score(reader, page, folder, true);
      if (row.shift + row.moved === 0) return { ...row, wasRestless: false };
      // A page's own scripts move things too. What still moves without them is our doing.
      const { shift, moved } = await score(reader, page, folder, false);
      return { ...row, shift, moved, wasRestless: true };
    });
    writeFileSync(join(folder, 'rows.jsonl'), rows.map((row) => JSON.stringify(row)).join('\n'));
    const sum = (count: (row: (typeof rows)[0]) => number) =>
      rows.reduce((total, row) => total + count(row), 0);
    const claims = sum((row) => row.claims);
    return {
      pages: rows.length,
      claims,
      'errors caused in the page': sum(({ errors }) => errors.length),
      'layout shift': sum(({ shift }) => shift),
      'elements moved': sum(({ moved }) => moved),
      'pages whose layout was measured again without scripts': sum((row) => +row.wasRestless),
      'marks that cover exactly their words': 1 - sum(({ inexact }) => inexact.length) / claims,
      'claims in the body': 1 - sum(({ outside }) => outside.length) / claims,
      'share of the body read, mean of pages': mean(rows.map(({ read }) => read)),
      'pages with under 90% read': rows.filter(({ read }) => read < 0.9).length,
    };
  } finally {
    await reader.close();
  }
};
export default evaluate;

async function score(
  reader: Reader,
  { id, html, body }: SavedPage,
  folder: string,
  hasScripts: boolean,
) {
  const tab = await reader.open(html, { hasScripts });
  const errors: string[] = [];
  tab.page.on('pageerror', ({ message }) => errors.push(message));
  await tab.run(WATCH);
  const { parts, claims } = await reader.scan(tab);
  const shift = await tab.run<number>('shift');
  const moved = await tab.run<number>('boxes().filter((box, at) => box !== before[at]).length');
  const marked = new Set((await tab.run<string[]>(MARKED)).map(squeezed));
  await tab.run(`ranges()[0] && scrollBy({ behavior: 'instant',
    top: Math.min(...ranges().map((range) => range.getBoundingClientRect().top)) - 150 }); ${QUIET}`);
  await tab.page.screenshot({ path: join(folder, `${id}.png`), timeout: 120_000 });
  const expected = runsOf('text' in body ? body.text : await tab.run<string>(textOf(body.html)));
  await tab.page.context().close();

  const inBody = new Set(expected);
  const found = new Set(runsOf(parts.map(({ text }) => text).join('\n')));
  const words = claims.map((claim) => claim.words);
  return {
    id,
    errors,
    shift,
    moved,
    read: shareIn(expected, found),
    claims: claims.length,
    inexact: words.filter((text) => !marked.has(squeezed(text))),
    outside: words.filter((text) => shareIn(runsOf(text), inBody) < MOSTLY),
  };
}

function textOf(html: string): string {
  return `{
    const { body } = new DOMParser().parseFromString(${JSON.stringify(html)}, 'text/html');
    for (const mark of body.querySelectorAll('sup:has(a)')) mark.remove();
    for (const block of body.querySelectorAll('p, li, div, td, th, br, h1, h2, h3, h4')) block.after(' ');
    body.textContent;
  }`;
}

/** Each run of four words, as in the benchmark that the pages come from. */
function runsOf(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .replaceAll('\u00AD', '')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const count = Math.max(words.length - RUN + 1, 1);
  return Array.from({ length: count }, (_, at) => words.slice(at, at + RUN).join(' '));
}

function shareIn(runs: string[], others: Set<string>): number {
  return runs.filter((run) => others.has(run)).length / runs.length;
}

function squeezed(text: string): string {
  return text.replace(/[\s\u00AD^]/g, '').toLowerCase();
}
