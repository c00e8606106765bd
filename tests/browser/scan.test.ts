// The scanner and its marks in real pages, under a stand-in host with no engine.
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { build } from 'esbuild';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { findChromium } from '../../scripts/lib/chromium';
import { root } from '../../scripts/lib/shell';
import { badges, LOOPBACK_ONLY } from '../support/browser';
import { scanDriver } from '../support/scanning';

const SITE = 'http://127.0.0.1:8000/';
const STRICT = "default-src 'self'; style-src 'self'; require-trusted-types-for 'script'";
const STORY = 'Leeds cut its fares by 5% in March. The council says that more people now ride.';
const LONG = 'A reader writes at length about buses, and has figures such as 40% to offer. '.repeat(
  5,
);

/** Opens the overlay's shadow root, and keeps count of the timers and observers that are at work. */
const SPY = `{
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function () { return attachShadow.call(this, { mode: 'open' }); };
  window.inOverlay = (selector) => [...document.querySelector('plumbline-marks').shadowRoot.querySelectorAll(selector)];
  window.timers = new Set();
  for (const [set, clear] of [['setTimeout', 'clearTimeout'], ['setInterval', 'clearInterval'], ['requestAnimationFrame', 'cancelAnimationFrame']]) {
    const [start, end] = [window[set], window[clear]];
    window[set] = (task, ms) => {
      const id = start(() => (set === 'setInterval' || timers.delete(set + id), task()), ms);
      // The pause between announcements is long, and ends by itself.
      if (!(ms > 5000) || set === 'setInterval') timers.add(set + id);
      return id;
    };
    window[clear] = (id) => (timers.delete(set + id), end(id));
  }
  window.observers = new Set();
  for (const { prototype } of [MutationObserver, ResizeObserver]) {
    const { observe, disconnect } = prototype;
    prototype.observe = function (...args) { observers.add(this); observe.apply(this, args); };
    prototype.disconnect = function () { observers.delete(this); disconnect.call(this); };
  }
}`;

let browser: Browser;
let page: Page;
let driver: string;
let served = { body: '', policy: '' };
const errors: string[] = [];

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: [LOOPBACK_ONLY] });
  driver = await scanDriver();
  page = await browser.newPage({ hasTouch: true });
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.route('**', (route) => {
    const headers = { 'content-security-policy': served.policy };
    return route.fulfill({ body: served.body, contentType: 'text/html; charset=utf-8', headers });
  });
});

afterEach(() => expect(errors.splice(0)).toEqual([]));
afterAll(() => browser.close());

async function open(html: string, { policy = '', width = 1000 } = {}): Promise<void> {
  served = { body: `<!doctype html><html lang=en><title>Post</title>${html}`, policy };
  await page.setViewportSize({ width, height: 700 });
  await page.goto(SITE);
  await page.evaluate(SPY + driver);
}

const run = <T>(script: string) => page.evaluate<T>(script);
const soon = (script: string) => expect.poll(() => run(script), { interval: 20, timeout: 20_000 });
const idle = () => soon('timers.size').toBe(0);

describe('finding the article', () => {
  test('leaves out menus, banners, adverts, captions, related links, drafts and longer comments', async () => {
    await open(`<div class=cookie-bar><p>${LONG}</div><nav><a href=/a>News</a></nav>
      <div class="sticky-footer with-sidebar"><div><h1>Fares fall</h1><p>${STORY}
        <div class=adSlot>Save 20% today.</div><figure><figcaption>A bus in 2020.</figcaption></figure>
        <p><a href=/b>York raised its fares by 9%</a><h2>Next</h2><p>Trams follow in May.
        <div contenteditable>My draft says 3%.</div></div>
      <div id=comments><p>${LONG}<p>${LONG}</div><aside><p>${LONG}</aside></div>`);
    await run('scan()');
    expect(await run('texts()')).toEqual([`${STORY}\n\nNext\n\nTrams follow in May.`]);
  });

  test.each(['lead-apart', 'body-in-sections', 'whole-link-paragraph', 'aria-hidden-body'])(
    'all of the story in %s is read, and nothing else',
    async (name) => {
      await open(readFileSync(`tests/fixtures/as-seen/${name}.html`, 'utf8'));
      await run('scan()');
      const text = await run<string>('texts().join()');
      expect(text).toContain('The Tarn weir cost £6 million to rebuild');
      expect(text).toContain('Engineers replaced all four sluice gates');
      expect(text).not.toMatch(/Advertisement|Home|Courier/);
    },
  );

  test('a lead and a short last section are read, but not the byline or a teaser', async () => {
    await open(`<main><header><h1>Fares fall</h1><div class=standfirst>Fares fell by 5%</div>
      <p class=byline>By Ann Reed.</header><section><p>${LONG}<p>${LONG}<p>${LONG}</section>
      <div class=teaser><p><a href=/b>York raised its fares by 9% in May.</a></div>
      <section><p>Trams follow in May.</section></main>`);
    await run('scan()');
    const lines = (await run<string>('texts().join()')).split('\n\n');
    expect(lines.filter((line) => line !== LONG.trim())).toEqual([
      'Fares fell by 5%',
      'Trams follow in May.',
    ]);
  });

  test('reads as a selection is read, and gives the title, the date and the links', async () => {
    await open(`<meta name=date content=2024-03-05><main><ul><li>Up 5</li><li>20 shops shut</li></ul>
      <div><b style=float:left>T</b>olls did <u>not</u> rise.<sup><a href=#n>[3]</a></sup></div>
      <p>🌍 Café prices <a href=https://b.test>rose<i style="position:absolute;clip:rect(0,0,0,0)">new tab</i></a> 3%.
      Rents fell 2%.<details><p>Folded away.</details></main><footer id=n><a href=https://a.test>Note</a>`);
    await run('scan()');
    const text =
      'Up 5\n\n20 shops shut\n\nTolls did not rise.\n\n🌍 Café prices rose 3%. Rents fell 2%.';
    const links = [
      { url: 'https://a.test/', start: text.indexOf('.') },
      { url: 'https://b.test/', start: text.indexOf('rose') },
    ];
    expect(await run('heard.parts')).toEqual([
      { part: 0, text, before: '', title: 'Post', date: '2024-03-05', links },
    ]);
    expect(await run('mark("Rents fell 2%."); marked()')).toEqual(['Rents fell 2%.']);
    await run('document.querySelector("details").open = true');
    await soon('texts().at(-1)').toBe('Folded away.');
  });

  test('a named root is read whole, and a very long one in parts, up to a limit', async () => {
    const text = `${'字'.repeat(9000)}。`.repeat(62);
    await open(`<p>${STORY}<div id=own hidden>${text}</div>`);
    await run('own.style.cssText = "display:block;content-visibility:hidden"');
    expect(await run('scan("#own")')).toMatchObject({ isCut: true });
    const texts = await run<string[]>('texts()');
    expect(Math.max(...texts.map(({ length }) => length))).toBeLessThan(56_000);
    expect(texts.join('').length).toBeGreaterThanOrEqual(500_000);
    expect(text.startsWith(texts.join(''))).toBe(true);
  });

  test.each([
    [
      'an open shadow root',
      `<div id=box><template shadowrootmode=open><p>${STORY}</template></div>`,
      'box.shadowRoot',
    ],
    [
      'a frame',
      `<iframe id=box width=700 style=margin:90px srcdoc="<p>${STORY}"></iframe>`,
      'box.contentDocument',
    ],
  ])('in %s it is found, marked and followed', async (_, html, tree) => {
    await open(html);
    const words = 'The council says that more people now ride.';
    await run(`scan().then(() => mark("${words}"))`);
    await idle();
    expect(await run(`marked(box.contentWindow)`)).toEqual([words]);
    expect(await run(`${tree}.adoptedStyleSheets.length`)).toBe(1);
    const end = await run<number>(`[...ranges(box.contentWindow)[0].getClientRects()].at(-1).right
      + (box.contentWindow ? box.offsetLeft : 0)`);
    expect((await badges(page))[0]!.x - end).toSatisfy((gap: number) => gap > 20 && gap < 60);
    await run(`${tree}.querySelector('p').firstChild.replaceData(58, 4, 'few')`);
    await soon('heard.gone').toEqual([words]);
  });
});

describe('following the page', () => {
  test('late text is read, and appended text alone, with what stands before it', async () => {
    await open('<p>Please wait a moment.</p><main id=main></main>');
    expect(await run('scan()')).toEqual({ characters: 0, isCut: false });
    await run(`main.innerHTML = '<article><p>${LONG + STORY}'`);
    await soon('texts()').toEqual([LONG + STORY]);
    await run(`main.insertAdjacentHTML('beforeend', '<p style=margin-top:3000px>It plans trams.')`);
    await soon('heard.parts.slice(1)').toMatchObject([
      { text: 'It plans trams.', before: `${LONG + STORY}\n\n` },
    ]);
    await run('mark("It plans trams."); marker.reveal("It plans trams.")');
    expect(await run('CSS.highlights.has("plumbline-revealed")')).toBe(true);
    await soon('heard.views.at(-1)').toEqual({ part: 1, start: 0, end: 15 });
  });

  test('an edited sentence loses its verdict at once and is new text; its neighbour keeps its own', async () => {
    await open('<p id=p>Okafor et al. counted 5% in the U.S. Midwest. Rents fell 2%.');
    await run('scan().then(() => (mark("counted 5%"), mark("Rents fell 2%.")))');
    const edit = `p.firstChild.replaceData(22, 1, '6'); Promise.resolve().then(() => marked())`;
    expect(await run(edit)).toEqual(['Rents fell 2%.']);
    await soon('texts().slice(1)').toEqual(['Okafor et al. counted 6% in the U.S. Midwest.']);
    expect(await run('heard.gone')).toEqual(['counted 5%']);
  });

  test('a verdict goes when words beside its own change their sense', async () => {
    await open('<p id=p>They say that rents fell.');
    await run('scan().then(() => mark("rents fell"))');
    await run('p.firstChild.insertData(5, "never ")');
    await soon('[heard.gone, marked()]').toEqual([['rents fell'], []]);
  });

  test('of two equal sentences the chosen one is marked, and its mark never moves to the other', async () => {
    await open(
      '<p>Leeds voted.<p id=a>It cut fares by 5%.<p>York voted.<p id=b>It cut fares by 5%.',
    );
    await run('scan().then(() => mark("It cut fares by 5%.", {}, 1))');
    expect(await run('ranges()[0].startContainer.parentNode.id')).toBe('b');
    await run('b.remove()');
    await soon('[heard.gone.length, marked(), texts().length]').toEqual([1, [], 1]);
  });

  test('an article that is drawn again keeps its marks, and is not reported again', async () => {
    await open(`<main id=main><p>${STORY}</main>`);
    await run('scan().then(() => mark("Leeds cut its fares"))');
    await run('main.innerHTML += ""');
    await soon('[marked(), heard.readings > 1]').toEqual([['Leeds cut its fares'], true]);
    expect(await run('[heard.gone, texts()]')).toEqual([[], [STORY]]);
  });

  test('React removes a marked sentence without throwing, and the mark goes', async () => {
    const contents = `import { createElement as h } from 'react';
      import { flushSync } from 'react-dom';
      import { createRoot } from 'react-dom/client';
      const app = createRoot(main);
      window.draw = (has) => flushSync(() => app.render(h('p', null, has && 'Sales rose 4%.', ' Costs held.')));`;
    const react = await build({
      stdin: { contents, resolveDir: root },
      bundle: true,
      minify: true,
      write: false,
    });
    await open('<main id=main></main>');
    await run(`${react.outputFiles[0]!.text}; draw(true)`);
    expect(await run('scan().then(() => (mark("Sales rose 4%."), marked()))')).toHaveLength(1);
    await run('draw(false)');
    await soon('[heard.gone, marked(), main.innerText]').toEqual([
      ['Sales rose 4%.'],
      [],
      'Costs held.',
    ]);
  });

  test('after pushState, a late result does not land on the new article', async () => {
    await open(`<main id=main><p>Fares fell 5%.<p>${STORY}</main>`);
    await run('scan()');
    await run(
      `history.pushState(0, '', '/york'); main.innerHTML = '<p>Fares fell 5%.<p>York voted.'`,
    );
    await soon('[heard.articles, texts().at(-1)]').toEqual([1, 'Fares fell 5%.\n\nYork voted.']);
    const late = `scanner.show(0, [{ id: 'late', start: 0, end: 14, state: 'FALSE' }]); marked()`;
    expect(await run(late)).toEqual([]);
  });

  test('a ticker causes no rescans and holds up no new text, and an idle page has no timers', async () => {
    await open(`<main id=main><p>${STORY}<p id=p>The index is at 0.</main>`);
    await run('scan().then(() => mark("Leeds cut its fares"))');
    await run(`new Promise((resolve) => {
      window.ticks = 0;
      window.ticker = setInterval(() => {
        p.textContent = 'The index is at ' + ++ticks + '.';
        if (ticks === 60) resolve(main.insertAdjacentHTML('beforeend', '<p>Trams follow.'));
      }, 20);
    })`);
    await soon('texts().at(-1)').toBe('Trams follow.');
    // A stalled machine may stall the ticker once.
    expect(await run('heard.readings')).toBeLessThanOrEqual(3);
    await run('clearInterval(ticker)');
    await idle();
  });

  test('stopping leaves the page as it was', async () => {
    await open(
      `<p>${STORY}<div id=box><template shadowrootmode=open><p>Trams follow.</template></div>`,
    );
    const session = await page.context().newCDPSession(page);
    const listenersOn = async (expression: string) => {
      const { objectId } = (await session.send('Runtime.evaluate', { expression })).result;
      const { listeners } = await session.send('DOMDebugger.getEventListeners', {
        objectId: objectId!,
      });
      return listeners.map(({ type }) => type);
    };
    const state = async () => [
      await run(`[document.documentElement.outerHTML, CSS.highlights.size, timers.size, observers.size,
        document.adoptedStyleSheets.length, box.shadowRoot.adoptedStyleSheets.length]`),
      ...(await Promise.all(
        ['window', 'document', 'document.fonts', 'box.shadowRoot'].map(listenersOn),
      )),
    ];
    const before = await state();
    await run('scan().then(() => (mark("Leeds"), mark("Trams follow."), marker.reveal("Leeds")))');
    expect(await run('marked()')).toContain('Trams follow.');
    await run('scanner.stop(); mark("council")');
    expect(await state()).toEqual(before);
  });
});

describe('badges', () => {
  const SENTENCES = Array.from(
    { length: 40 },
    (_, at) => `Line ${at} carried ${'many '.repeat(at % 9)}more riders.`,
  );
  const paragraphs = SENTENCES.map((text, at) => (at % 4 ? text : `<p>${text}`)).join(' ');
  const article = `<body style="margin:0"><main style="max-width:560px;margin:auto;padding:16px;font:18px/1.55 serif">${paragraphs}`;
  const markAll = `scan().then(() => ${JSON.stringify(SENTENCES)}.forEach((words, at) =>
    mark(words, { state: at % 4 ? 'TRUE' : 'FALSE', source: 'Reuters' })))`;

  test.each([1000, 375])(
    'at %i px, forty cover no letter and no other badge, and move nothing',
    async (width) => {
      await open(article, { width });
      const size = '[document.documentElement.scrollWidth, document.documentElement.scrollHeight]';
      const before = await run(size);
      await run(markAll);
      await soon('inOverlay(".badge:not([hidden])").length').toBe(40);
      await idle();
      const covered = await run(`{
      const boxes = inOverlay('.badge').map((badge) => badge.getBoundingClientRect());
      const hides = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
      const letters = [...document.querySelectorAll('p')].flatMap(({ firstChild: node }) =>
        [...node.data.matchAll(/\\w/g)].map(({ index }) => {
          const range = new Range();
          range.setStart(node, index), range.setEnd(node, index + 1);
          const { x, y, width, height } = range.getBoundingClientRect();
          return new DOMRect(x, y + 4, width, height - 8);
        }));
      boxes.filter((box) => [...letters, ...boxes].some((other) => other !== box && hides(box, other))).length;
    }`);
      expect(covered).toBe(0);
      expect(await run(size)).toEqual(before);
      await soon('inOverlay("[role=status]")[0].textContent').toMatch(
        /^\d+ claims marked: \d+ FALSE, \d+ TRUE$/,
      );
    },
  );

  test('on a strict page, a badge names its source, and a quiet mark opens by touch and by key', async () => {
    await open(`<p>${STORY}`, { policy: STRICT });
    await run(`scan().then(() => {
      mark('Leeds', { state: 'UNCERTAIN', quiet: true });
      mark('council', { state: 'pending' });
      mark('now ride.', { state: 'FALSE', source: 'Reuters' });
    })`);
    await expect.poll(() => badges(page)).toMatchObject([{ name: 'FALSE · Reuters: now ride.' }]);
    const wash = `getComputedStyle(document.querySelector('p'), '::highlight(plumbline-FALSE)').backgroundColor`;
    expect(await run(wash)).not.toBe('rgba(0, 0, 0, 0)');
    await page.keyboard.press('Tab');
    expect(await run('card')).toBe('Leeds');
    await page.keyboard.press('Tab');
    expect(await run('card')).toBe('now ride.');
    await page.keyboard.press('Escape');
    await page.touchscreen.tap(20, 24);
    await soon('[card, inOverlay(".card")[0].hidden]').toEqual(['Leeds', false]);
  });

  test('a publisher’s colours reach badges and highlights, and a second marker leaves the first alone', async () => {
    await open(`<p style="--plumbline-true: rgb(0, 80, 200)">${STORY}<p id=other>Trams follow.`);
    await run(`scan().then(() => { mark('Leeds'); window.first = scanner; return scan('#other'); })
      .then(() => mark('Trams follow.'))`);
    expect(await run('marked()')).toEqual(['Leeds', 'Trams follow.']);
    await run('scanner.stop()');
    expect(await run('marked()')).toEqual(['Leeds']);
    expect(
      await run(`[getComputedStyle(inOverlay('.badge')[0]).backgroundColor,
        getComputedStyle(document.querySelector('p'), '::highlight(plumbline-TRUE)').textDecorationColor]`),
    ).toEqual(['rgb(0, 80, 200)', 'rgb(0, 80, 200)']);
  });

  test('axe finds nothing wrong with any state, on a dark page or in forced colours', async () => {
    const all =
      'TRUE FALSE UNCERTAIN not_checkable failed edited link_supported link_weak link_unsupported link_dead link_unread'.split(
        ' ',
      );
    await open(
      `<body style="background:#111;color:#eee"><main>${all.map((state) => `<p>${state}.`).join('')}`,
    );
    await run(
      `scan().then(() => ${JSON.stringify(all)}.forEach((state) => mark(state + '.', { state, source: 'Reuters' })))`,
    );
    await soon('inOverlay(".badge:not([hidden])").length').toBe(all.length);
    await run(axe.source);
    for (const forcedColors of ['active', 'none'] as const) {
      await page.emulateMedia({ forcedColors });
      const found = await run<axe.AxeResults>(`axe.run('plumbline-marks')`);
      expect(found.violations).toEqual([]);
      expect(found.passes.map(({ id }) => id)).toContain('button-name');
    }
  });
});
