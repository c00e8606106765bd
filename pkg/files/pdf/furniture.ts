import { type Line, type Run, toLines } from './lines';

export interface Page {
  runs: Run[];
  /** Runs that are turned against the rest, such as a stamp in the margin. */
  turned: Run[][];
  height: number;
  /** The share of it that pictures take. */
  pictured: number;
  /** Nothing at all is printed on it. */
  isBlank: boolean;
  hasLostWords: boolean;
}

const MARGIN = 0.14;
const MAX_LINES = 3;
const PAGE_NUMBER =
  /^[-–— ]*(?:page |p\. ?|seite )?(?:\d{1,6}|[ivx]+)(?: ?(?:of|sur|von|de|\/) ?\d+)?[-–— ]*$/i;

/** The pages without their numbers, running headers and running footers. */
export function withoutFurniture(pages: Page[]): Page[] {
  const wording = (runs: Run[]): string =>
    runs
      .map((run) => run.text)
      .join('')
      .replace(/[\d\s]/g, '');
  const margins = pages.map(marginLines);
  const counts = new Map<string, number>();
  pages.forEach((page, index) => {
    const pieces = [...(margins[index] ?? []).map((line) => line.runs), ...page.turned];
    for (const words of new Set(pieces.map(wording)))
      counts.set(words, (counts.get(words) ?? 0) + 1);
  });
  const repeats = (runs: Run[]): boolean =>
    /\p{L}/u.test(wording(runs)) && (counts.get(wording(runs)) ?? 0) >= (pages.length > 4 ? 3 : 2);
  return pages.map((page, index) => {
    const furniture = (margins[index] ?? []).filter(
      (line) => PAGE_NUMBER.test(line.text) || repeats(line.runs),
    );
    const dropped = new Set(furniture.flatMap((line) => line.runs));
    return {
      ...page,
      runs: page.runs.filter((run) => !dropped.has(run)),
      turned: page.turned.filter((runs) => !repeats(runs)),
    };
  });
}

/** The few lines at the top and at the bottom that a gap sets apart from the rest. */
function marginLines({ runs, height, pictured }: Page): Line[] {
  const lines = toLines(runs);
  const outermost = (inwards: Line[], isInMargin: (line: Line) => boolean): Line[] => {
    const last = inwards.slice(0, MAX_LINES).findLastIndex((line, index) => {
      const next = inwards[index + 1];
      const isApart = next && Math.abs(next.y - line.y) > 1.6 * Math.min(line.size, next.size);
      return isInMargin(line) && (isApart ?? (pictured > 0 || PAGE_NUMBER.test(line.text)));
    });
    // A sentence that only differs from the next page's in its figures is still content.
    return inwards
      .slice(0, last + 1)
      .filter((line) => !/\d.* \p{Ll}+\.$|\p{Ll} \d+%?\.$/u.test(line.text));
  };
  return [
    ...outermost(lines, (line) => line.y < height * MARGIN),
    ...outermost(
      lines.toReversed(),
      (line) => line.y > height * (1 - MARGIN) || /^\d+$/.test(line.text),
    ),
  ];
}
