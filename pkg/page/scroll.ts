import { documentOf, frameOf, parentOf } from './dom';

/** Brings words to the middle of each box that scrolls them. Their element may be taller than the screen. */
export function scrollToRange(range: Range): void {
  const start = range.startContainer;
  const page = documentOf(start);
  const offCentre = (top: number, height: number): number => {
    const words = range.getBoundingClientRect();
    return words.top - top - Math.max((height - words.height) / 2, height / 5);
  };
  for (let box = parentOf(start); box && box !== page.documentElement; box = parentOf(box)) {
    if (box.localName === 'details') box.setAttribute('open', '');
    if (box === page.scrollingElement || !/auto|scroll/.test(getComputedStyle(box).overflowY))
      continue;
    const top = offCentre(box.getBoundingClientRect().top, box.clientHeight);
    box.scrollBy({ top, behavior: 'instant' });
  }
  const view = page.defaultView;
  const isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const behavior = isCalm || view !== window ? 'instant' : 'smooth';
  view?.scrollBy({ top: offCentre(0, view.innerHeight), behavior });
  if (frameOf(start)) parentOf(start)?.scrollIntoView({ block: 'center', behavior: 'instant' });
}
