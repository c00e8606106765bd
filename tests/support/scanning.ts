// A scanner in a real page, under a stand-in host with no engine.
import { build } from 'esbuild';
import { root } from '../../scripts/lib/shell';

/** `scan()` starts it. `mark(words, claim, nth)` marks words of the latest part that has them. */
const DRIVER = `
  import { Marker } from './pkg/page/marker';
  import { Scanner } from './pkg/page/scanner';
  const createCard = () => {
    const element = Object.assign(document.createElement('div'), { tabIndex: -1, role: 'dialog', ariaLabel: 'Result' });
    Object.assign(element.style, { background: '#fff', color: '#000', height: '80px' });
    return { element, show: (id) => (window.card = element.textContent = id), focus: () => element.focus() };
  };
  window.newMarker = () => new Marker(createCard);
  window.scan = (selector) => new Promise((resolve) => {
    const heard = (window.heard = { parts: [], views: [], gone: [], articles: 0, readings: 0 });
    window.marker = newMarker();
    window.scanner = new Scanner(marker, {
      onPart: (part) => heard.parts.push(part),
      onView: (view) => heard.views.push(view),
      onGone: (ids) => heard.gone.push(...ids),
      onNewArticle: () => heard.articles++,
      onRead: (progress) => (heard.readings++, resolve(progress)),
    }, { root: selector && document.querySelector(selector) });
  });
  window.texts = () => heard.parts.map(({ text }) => text);
  window.mark = (words, claim = {}, nth = 0) => {
    const { part, text } = heard.parts.findLast(({ text }) => text.includes(words));
    const start = text.split(words).slice(0, nth + 1).join(words).length;
    scanner.show(part, [{ id: words, start, end: start + words.length, state: 'TRUE', ...claim }]);
  };
  window.ranges = (view = window) => [...view.CSS.highlights.values()].flatMap((ranges) => [...ranges]);
  window.marked = (view) => ranges(view).map(String);`;

export async function scanDriver(): Promise<string> {
  const stdin = { contents: DRIVER, resolveDir: root };
  return (await build({ stdin, bundle: true, write: false })).outputFiles[0]!.text;
}
