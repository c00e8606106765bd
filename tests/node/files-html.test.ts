import { expect, test } from 'vitest';
import { readOne } from '../support/files';

const STORY =
  '<p>The harbour board raised its tolls in March, after a long dispute with the ferry owners over the cost of dredging.</p>'.repeat(
    6,
  );

test.each([
  ['<li>Up 5</li><li>20 shops shut</li>', '- Up 5\n- 20 shops shut'],
  ['<div>Tolls did <u>not</u> rise.<sup>[3]</sup></div>', 'Tolls did not rise.'],
  [
    '<p>It had 5<sup>3</sup> ponds on 2 km<sup>2</sup> on the 4<sup>th</sup>.<p><sup>3</sup> Or so.',
    'It had 5 ponds on 2 km² on the 4th.\n\nOr so.',
  ],
  [
    '<p>Of 2<sup>20</sup> seats, 10<sub>2</sub> cost $12<sup>75</sup> for 2<sup>1</sup>/<sub>2</sub> hours.',
    'Of 2²⁰ seats, 10₂ cost $12.75 for 2 1/2 hours.',
  ],
  ['<p>It cost $12<sup>75</sup> in all.<sup>76</sup>', 'It cost $12 in all.'],
  [
    '<ol start=41><li><p>Pellam</li><li>Selby<ul><li>Quay</ul><li value=50>Osk</ol><ol reversed><li>B<li>A</ol>',
    '- 41. Pellam\n- 42. Selby\n- Quay\n- 50. Osk\n- 2. B\n- 1. A',
  ],
  [
    '<h3>Fares</h3>Up 5<br>20 shut<script>run()</script><p hidden>No</p>',
    '## Fares\n\nUp 5\n20 shut',
  ],
  ['<HTML><HEAD><TITLE>T</TITLE><P>One.<P>Two.', 'One.\n\nTwo.'],
  [
    '<table><tr><th rowspan=2>Town<th colspan=2>Fare<tr><th>2023<th>2024<tr><td>York<td>5<td>6</table>',
    '- Town: York; Fare, 2023: 5; Fare, 2024: 6',
  ],
  [
    '<table><tr><th>Opened<td>1932<tr><th>Length<td>400 m</table>',
    '- Opened: 1932\n- Length: 400 m',
  ],
])('%s', async (html, text) => {
  expect((await readOne('a.html', html)).text).toBe(text);
});

test('an article is taken out of its site, with what the page says about it', async () => {
  const html = `<!doctype html><title>Harbour board raises its tolls</title>
    <meta name="author" content="Ann Reed and Bo Shah"><meta property="og:site_name" content="The Courier">
    <link rel="canonical" href="/tolls"><link rel="license" href="https://licences.example/by">
    <nav><a href="/">Home</a></nav><article>${STORY}</article><footer>Subscribe today</footer>`;
  const { text, ...details } = await readOne('page', html, {
    url: 'https://courier.example/tolls?ref=1',
  });
  expect(text).toMatch(/^The harbour board.*dredging\.$/s);
  expect(details).toEqual({
    id: 'page',
    title: 'Harbour board raises its tolls',
    authors: ['Ann Reed', 'Bo Shah'],
    source: 'The Courier',
    url: 'https://courier.example/tolls',
    licence: 'https://licences.example/by',
  });
});

test('a page cannot pose as one of another site', async () => {
  const html = `<link rel="canonical" href="https://agency.example/">${STORY}`;
  expect((await readOne('a.html', html, { url: 'https://blog.example/' })).url).toBe(
    'https://blog.example/',
  );
});

test('a declared charset is used', async () => {
  const page = (head: string) => Buffer.from(`<html>${head}<p>\xcc\xe8\xf0`, 'latin1');
  expect((await readOne('a', page('<meta charset="windows-1251">'))).text).toBe('Мир');
  expect(
    (await readOne('a', page(''), { contentType: 'text/html; charset=windows-1251' })).text,
  ).toBe('Мир');
});

const META = '<meta property="article:published_time" content="2024-03-05T23:30:00-05:00">';
test.each([
  [META, '/', '2024-03-05'],
  [
    '<script type="application/ld+json">{"@graph":[{"@type":"NewsArticle","dateModified":"2025-01-01","datePublished":"2024-03-05"}]}</script>',
    '/',
    '2024-03-05',
  ],
  ['', '/news/2024/mar/05/tolls', '2024-03-05'],
  ['', '/2024/03/tolls', '2024-03'],
  ['<p class="byline">By Ann Reed, March 5th, 2024. Updated 1 May 2025</p>', '/', '2024-03-05'],
  ['<p>Last updated <time datetime="2025-05-01">1 May</time></p>', '/', undefined],
  ['<aside><time datetime="2025-05-01">1 May</time></aside>', '/', undefined],
  ['<span class="date">01/02/2024</span>', '/', undefined],
  [`<meta name="generator" content="MediaWiki 1.43">${META}`, '/', undefined],
])('the date of %s at %s is %s', async (html, path, date) => {
  expect(
    (await readOne('a.html', html + STORY, { url: `https://courier.example${path}` })).date,
  ).toBe(date);
});

test('Markdown loses its markup, and front matter describes it', async () => {
  const markdown = `---\nTitle: Tolls: a history\ndate: 5 March 2024\nauthor: Ann Reed\n---\nFares\n=====
Tolls did **not** [rise](https://a.example)[^1] by 5~6 or 7~8\nper cent.

| Town | Fare |\n|---|---|\n| York | 5 |\n\n[^1]: Before tax.`;
  expect(await readOne('a.md', markdown)).toEqual({
    blocks: [expect.objectContaining({ kind: 'table', columns: ['Town', 'Fare'] })],
    id: 'a.md',
    title: 'Tolls: a history',
    date: '2024-03-05',
    date_from: 'stated',
    authors: ['Ann Reed'],
    text: '## Fares\n\nTolls did not rise by 5~6 or 7~8 per cent.\n\n- Town: York; Fare: 5\n\nBefore tax.',
  });
});

test('a guessed header over an empty column is kept', async () => {
  const table = '<table><tr><td>Town<td>Fare<td>Fares rose in May<tr><td>York<td>4<td></table>';
  expect((await readOne('a.html', table))?.text).toBe('Fares rose in May\n\n- Town: York; Fare: 4');
});

test('a title in front matter may start with a star, which YAML takes for a reference', async () => {
  const file = '---\ntitle: *Fares*\ndate: 2024-03-25\n---\nFares fell.';
  expect(await readOne('a.md', file)).toMatchObject({ title: '*Fares*', date: '2024-03-25' });
});

test.each([
  [
    'It is 2*3*4 metres, or 2**3**4, and *no* more.',
    'It is 2*3*4 metres, or 2**3**4, and no more.',
  ],
  [
    '2019. That year it rained.\n\n2021. It was dry.',
    '- 2019. That year it rained.\n- 2021. It was dry.',
  ],
  ['1. York\n1. Leeds\n1. Hull', '- 1. York\n- 2. Leeds\n- 3. Hull'],
  ['It had 1~~2~~3 or 4[^a]5 wards.', 'It had 1 3 or 4 5 wards.'],
])('Markdown neither joins nor drops digits: %s', async (markdown, text) => {
  expect((await readOne('a.md', markdown)).text).toBe(text);
});

test('a body that adverts cut in parts is read to its end', async () => {
  const part = (prose: string) =>
    `<div class="grid"><div class="col"><div class="body">${prose}</div></div></div>`;
  const html = `<nav><a href="/">Home</a></nav><main>${part(STORY.replace(/March/g, (_, at: number) => `week ${at}`))}<div class="ad">Advertisement</div>${part('<p>It cost £6 million.</p>')}</main>`;
  expect((await readOne('a.html', html)).text).toMatch(/dredging\.\n\nIt cost £6 million\.$/);
});

const FACT = 'The Tarn weir cost £6 million to rebuild in 2020.';
const inSite = (story: string) =>
  `<title>Weir rebuilt</title><nav><a href="/">Home</a></nav><main>${story}</main><footer>Osk</footer>`;

test.each([
  [
    'a lead with no full stop',
    `<header><h1>Weir rebuilt</h1><div class=dek>${FACT.slice(0, -1)}</div></header><div><div class=body>${STORY}</div></div>`,
  ],
  [
    'a lead above an advert',
    `<div><h1>Weir rebuilt</h1><p>${FACT}</p></div><aside><p>Not this, for just £1.</p></aside><div><div class=body>${STORY}</div></div>`,
  ],
  [
    'a paragraph that is one link',
    `<h1>Weir rebuilt</h1><div>${STORY}<div><p><a href=/a>${FACT}</a></p></div>${STORY}<div class=related><p><a href=/b>Not this story about the tolls in York.</a></p></div></div>`,
  ],
  [
    'a short last section',
    `<h1>Weir rebuilt</h1><section><div>${STORY}</div></section><aside>Not this.</aside><section><div><p>${FACT}</p></div></section>`,
  ],
])('%s is part of the article', async (_, story) => {
  const { text } = await readOne('a.html', inSite(story));
  expect(text).toContain(FACT.slice(0, -1));
  expect(text).not.toContain('Not this');
});

test.each([
  '<th><th>2023<th><tr><td>Loss<td>US$<td>(620<td>)',
  '<th>2023<th><th><tr><td>Loss<td>US$<td>(620<td>)',
])('a sign in a cell of its own joins its figure, wherever the header stands: %s', async (rest) => {
  const { text } = await readOne('a.html', `<table><tr><th>Item${rest}</table>`);
  expect(text).toBe('- Item: Loss; 2023: US$(620)');
});
