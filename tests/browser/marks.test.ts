// The page marker by itself, with no extension and no model.
import { build } from 'esbuild';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findChromium } from '../../scripts/lib/chromium';
import { root } from '../../scripts/lib/shell';
import { badges, LOOPBACK_ONLY } from '../support/browser';

const DRIVER = `
  import { contextOf } from './pkg/page/context';
  import { Marker } from './pkg/page/marker';
  import { readRange } from './pkg/page/read-range';
  const marker = new Marker(() => ({ element: document.createElement('div'), show() {}, focus() {} }));
  let reading;
  window.read = (selector) => {
    const range = new Range();
    range.selectNodeContents(document.querySelector(selector));
    return (reading = readRange(range)).text;
  };
  window.around = (selector) => {
    const range = new Range();
    range.selectNodeContents(document.querySelector(selector));
    return contextOf(range, readRange(range));
  };
  window.mark = (words, state = 'TRUE') => {
    const start = reading.text.indexOf(words);
    marker.show(reading, [{ id: words, start, end: start + words.length, state }]);
  };
  window.marked = () => [...CSS.highlights.get('plumbline-TRUE') ?? []].map(String);`;

let browser: Browser;
let driver: string;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: [LOOPBACK_ONLY] });
  const stdin = { contents: DRIVER, resolveDir: root };
  driver = (await build({ stdin, bundle: true, write: false })).outputFiles[0]!.text;
});

afterAll(() => browser.close());

async function open(html: string): Promise<Page> {
  const page = browser.contexts()[0]?.pages()[0] ?? (await browser.newPage());
  await page.goto('about:blank');
  await page.setContent(`<!doctype html>${html}`);
  await page.evaluate(driver);
  return page;
}

/** Badges are laid out in a later frame than their marks. */
async function placed(page: Page, count: number) {
  await expect.poll(() => badges(page)).toHaveLength(count);
  return badges(page);
}

test.each([
  ['<ul><li>Up 5</li><li>20 shops shut</li></ul>', 'Up 5\n\n20 shops shut'],
  ['<table><tr><td>5<td>20</table>', '5\n\n20'],
  ['<div>Tolls did <u>not</u> rise.<sup>[3]</sup></div>', 'Tolls did not rise.'],
  ['<p>It rose<sup><a href="#n">4</a></sup> by 2%.<sup>5</sup></p>', 'It rose by 2%.'],
  ['<p>10<sup>6</sup> m<sup>2</sup> on the 1<sup>st</sup></p>', '10^6 m2 on the 1st'],
  ['<p>\n  Fares <b>f</b>ell\n   by&nbsp;5%. </p>', 'Fares fell by 5%.'],
  ['<p>Un&shy;seen<span hidden> not</span><script>0</script> words</p>', 'Unseen words'],
  ['<pre>One\nline.\n\nNext.</pre>', 'One line.\n\nNext.'],
])('%j is read as %j', async (html, text) => {
  expect(await (await open(html)).evaluate('read("body")')).toBe(text);
});

test('a selection comes with its title, the text around it and a full date', async () => {
  const article = (date: string) => `<title>Fares | Post</title><meta name=date content=${date}>
    <nav>Menu</nav><article><p>${'Far off. '.repeat(900)}<p>Ann Lee spoke. <b>She resigned.</b><p>More.`;
  const context = await (await open(article('2024-03-05'))).evaluate('around("b")');
  expect(context).toMatchObject({ title: 'Fares | Post', date: '2024-03-05', after: '\n\nMore.' });
  expect(context).toHaveProperty(
    'before',
    expect.stringMatching(/^.{2900,3000}\nAnn Lee spoke. $/s),
  );
  expect(await (await open(article('2024-03'))).evaluate('around("b").date')).toBeUndefined();
});

test.each([
  ['<p><b>🌍 Rents <a href=//a.test>fell</a>.</b>', [['a', 9]]],
  ['<p><b>Rents fell.<sup><a href=//a.test>1</a></sup> Pay rose.</b>', [['a', 10]]],
  [
    '<p><b>Rents fell.</b><sup><a href=//a.test>1</a></sup> <a href=//b.test>Pay</a> rose.',
    [['a', 10]],
  ],
  [
    '<p><a href=//a.test>Pay</a> rose. <a href=//b.test>A study</a> says <b>rents fell</b>.',
    [['b', 0]],
  ],
  [
    '<p><b>Rents fell.<sup><a href=#n>1</a></sup></b><p id=n><a href=//a.test>Study</a>',
    [['a', 10]],
  ],
  [
    '<p><b><a href=#top>Rents</a> <a href=mailto:a@a.test>fell</a><a hidden href=//a.test>!</a></b>',
    [],
  ],
])('the links of the sentences in %j are %j', async (html, links) => {
  const page = await open(html.replaceAll('=//', '=https://'));
  expect(await page.evaluate('around("b").links')).toEqual(
    links.map(([host, start]) => ({ url: `https://${host}.test/`, start })),
  );
});

test('a mark covers exactly its words, and leaves the nodes alone', async () => {
  const page = await open('<p>🌍 Café prices rose 3%.\n  Rents <i>fell</i> 2%.</p>');
  const before = await page.innerHTML('body');
  await page.evaluate('read("p"); mark("Rents fell 2%.")');
  expect(await page.evaluate('marked()')).toEqual(['Rents fell 2%.']);
  expect(await page.innerHTML('body')).toBe(before);
});

test.each([
  ['edited', 'p.firstChild.replaceData(19, 1, "6")'],
  ['removed', 'p.remove()'],
])('a mark goes when its words are %s, and a late result does not land', async (_, change) => {
  const page = await open('<p id=p>Leeds cut fares by 5%.</p><p>York cut fares by 5%.</p>');
  await page.evaluate(`read("#p"); mark("Leeds cut fares by 5%."); ${change}`);
  await expect.poll(() => page.locator('plumbline-marks').count()).toBe(0);
  await page.evaluate('mark("Leeds cut fares by 5%.")');
  expect(await page.evaluate('marked()')).toEqual([]);
});

test('a badge follows its text through reflow and scrolling, and hides with it', async () => {
  const page = await open(
    '<div id=box style="height:200px;overflow:auto"><p id=p style="margin:80px 0 900px">Rents fell.</div>',
  );
  await page.evaluate('read("#p"); mark("Rents fell.")');
  const top = async () => (await badges(page))[0]?.y;
  const first = (await top())!;
  await page.evaluate('p.style.marginTop = "120px"');
  await expect.poll(top).toBe(first + 40);
  await page.evaluate('box.scrollTop = 50');
  await expect.poll(top).toBe(first - 10);
  await page.evaluate('box.scrollTop = 500');
  await expect.poll(top).toBeUndefined();
});

test('a badge covers no words, and never stands beside those of another claim', async () => {
  const page = await open('<p style="width:400px;margin:120px">One rose. Two fell. Three held.');
  await page.evaluate('read("p"); mark("One rose."); mark("Two fell."); mark("Three held.")');
  const edges = (await page.evaluate(`[...CSS.highlights.get('plumbline-TRUE')]
    .map((range) => range.getBoundingClientRect().toJSON())`)) as DOMRect[];
  const [first, middle, last] = await placed(page, 3);
  expect(first!.x).toBeLessThan(edges[0]!.left - 25);
  // Over its own last letters, and not over the space before the next claim.
  expect(middle!.x).toBeLessThan(edges[1]!.right - 4);
  expect(middle!.x).toBeGreaterThan(edges[1]!.right - 12);
  expect(middle!.y).toBeLessThan(edges[1]!.top + 2);
  expect(last!.x).toBeGreaterThan(edges[2]!.right + 25);
});

test('a badge stands after the footnote marks of its claim', async () => {
  const page = await open('<p>Rents fell.<sup>[1]</sup><sup id=last>[2]</sup></p>');
  await page.evaluate('read("p"); mark("Rents fell.")');
  const { x, width } = (await page.locator('#last').boundingBox())!;
  expect((await placed(page, 1))[0]!.x).toBeGreaterThan(x + width + 25);
});

test('claims that end on the same word keep their badges apart', async () => {
  const page = await open('<p style="width:400px;margin:120px">So one rose and two fell, we hear.');
  await page.evaluate('read("p"); mark("one rose and two fell"); mark("two fell")');
  const [first, second] = await placed(page, 2);
  expect(Math.abs(first!.x - second!.x)).toBeGreaterThanOrEqual(16);
});

test('a badge does not stand amid its claim, after a link that runs over two lines', async () => {
  const page = await open(
    '<body style="margin:0;font:20px monospace"><p style="width:30ch">Rents fell in all of <a href=#>the northern</a> towns last year. Pay rose.',
  );
  await page.evaluate('read("p"); mark("Rents fell in all of the northern towns last year.")');
  const words = (await page.evaluate(`[...CSS.highlights.get('plumbline-TRUE')]
    .flatMap((range) => [...range.getClientRects()].map((box) => box.toJSON()))`)) as DOMRect[];
  await expect.poll(() => badges(page)).toHaveLength(1);
  const { x, y } = (await badges(page))[0]!;
  expect(
    words.filter((box) => x > box.left && x < box.right && y > box.top && y < box.bottom),
  ).toEqual([]);
});
