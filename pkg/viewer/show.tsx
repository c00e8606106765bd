import { Marker } from '../page/marker';
import { readRange } from '../page/read-range';
import styles from '../views/card.css' with { type: 'text' };
import { rootOf, tell } from './host';
import { InlineCard } from './inline-card';
import { locate } from './locate';
import type { PublishedVerdict } from './publication';
import { stateOf, VerdictCard } from './verdict-card';

const SETTLE_MS = 200;
/** After a reading, it rests this many times as long, so a busy page keeps its thread. */
const REST = 20;

/** Marks the verdicts on the article, and again whenever it changes, until `signal` aborts. */
export function show(element: Element, verdicts: PublishedVerdict[], signal: AbortSignal): void {
  const findRoot = rootOf(element) ?? (() => document.body);
  let root: Element | undefined;
  const card = new InlineCard(element, styles, (id) => {
    const published = verdicts[Number(id)];
    return published && <VerdictCard published={published} />;
  });
  const marker = new Marker(card.create);
  const lost = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let rest = 0;
  let lastReport: string | undefined;

  function mark(): void {
    const began = performance.now();
    timer = undefined;
    const range = new Range();
    root = findRoot();
    if (root) range.selectNodeContents(root);
    const reading = root ? readRange(range) : { text: '', words: [] };
    const missing: string[] = [];
    const claims = verdicts.flatMap((published, index) => {
      const id = String(index);
      const span = locate(reading.text, published);
      const { sourcing } = published;
      if (span)
        return { id, ...span, state: stateOf(published), source: sourceOf(published), sourcing };
      lost.add(id);
      missing.push(published.words);
      return [];
    });
    const forgotten = [...lost];
    lost.clear();
    marker.forget(forgotten);
    marker.show(reading, claims);
    rest = (performance.now() - began) * REST;
    const report = JSON.stringify(missing);
    if (report === lastReport) return;
    lastReport = report;
    tell(element, 'shown', { shown: claims.length, missing });
  }

  const markSoon = (): void => void (timer ??= setTimeout(mark, Math.max(rest, SETTLE_MS)));
  const changes = new MutationObserver((records) => {
    if (root !== findRoot() || records.some(({ target }) => root?.contains(target))) markSoon();
  });
  changes.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });
  marker.onLost((id) => lost.add(id) && markSoon(), signal);
  signal.addEventListener('abort', () => {
    changes.disconnect();
    clearTimeout(timer);
    marker.clear();
  });
  mark();
}

function sourceOf({ verdict, quotes }: PublishedVerdict): string | undefined {
  return verdict === 'UNCERTAIN' ? undefined : quotes[0]?.source;
}
