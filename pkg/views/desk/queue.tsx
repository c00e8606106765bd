import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { GROUPS } from '../../desk';
import { withoutHeadingMarks } from '../format';
import { isOpenLine, lookOf, NAMES, Sign, tagsOf } from './looks';
import type { Line } from './use-story';

interface Props {
  lines: Line[];
  chosen?: number;
  onChoose: (index: number) => void;
}

/** The sentences by status, the most urgent first. Those that need nothing of her are folded. */
export function Queue({ lines, chosen, onChoose }: Props): JSX.Element {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // Not `scrollIntoView`, which would move the page away from the sentence.
    const [list, row] = [box.current, box.current?.querySelector('[open] [aria-current=true]')];
    if (!list || !row) return;
    const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
    list.scrollTop += Math.max(inner.bottom - outer.bottom, 0) + Math.min(inner.top - outer.top, 0);
  }, [chosen]);
  const all = lines.map((line, index) => ({ line, index }));
  return (
    <nav class="desk-queue" aria-label="Sentences by status" ref={box}>
      {GROUPS.map((group) => {
        const own = all.filter(({ line }) => lookOf(line) === group);
        if (own.length === 0) return null;
        return (
          <details key={group} open={group !== 'confirmed' && group !== 'not_factual'}>
            <summary>
              <Sign look={group} /> {NAMES[group].all} <span class="facts">{own.length}</span>
            </summary>
            <ul>
              {own.map(({ line, index }) => (
                <li key={index}>
                  <button
                    aria-current={index === chosen}
                    data-open={isOpenLine(line)}
                    onClick={() => onChoose(index)}
                  >
                    <span dir="auto">{withoutHeadingMarks(line.text)}</span>
                    {tagsOf(line).map((tag) => (
                      <small class="desk-tag"> {tag}</small>
                    ))}
                  </button>
                </li>
              ))}
            </ul>
          </details>
        );
      })}
    </nav>
  );
}
