import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Document } from '../core-types';
import { longDate, webLink } from './format';
import { PictureView } from './picture-view';

interface Props {
  document: Document;
  /** The quote, in UTF-16 units. */
  start: number;
  end: number;
  /** Stands above the quote's paragraph, where the reader lands. */
  note?: string;
}

/** A whole document, scrolled to a marked quote. */
export function DocumentView({ document, start, end, note }: Props): JSX.Element {
  const { title, text, source, authors, date, licence } = document;
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    article.current?.querySelector('.quote-frame, mark')?.scrollIntoView({ block: 'center' });
  }, [document, start]);
  const facts = [source, authors?.join(', '), date && longDate(date), licence];
  const original = webLink(document.url);
  return (
    <article class="document" ref={article} dir="auto">
      <h1>{title}</h1>
      <p class="facts">
        {facts.filter(Boolean).join(' · ')}{' '}
        {original && (
          <a href={original} rel="noreferrer">
            Open the original
          </a>
        )}
      </p>
      <PictureView document={document} start={start} end={end} />
      {Array.from(text.matchAll(/^#+ (.*)|(?:(?!#+ ).*\S.*\n?)+/gm), (block) => {
        const [whole, heading] = block;
        const words = heading ?? whole;
        const offset = block.index + whole.length - words.length;
        const [from, to] = [Math.max(start - offset, 0), Math.max(end - offset, 0)];
        const quoted = words.slice(from, to);
        const Tag = heading === undefined ? 'p' : 'h2';
        return (
          <Tag>
            {note && quoted && start >= offset && <small role="note">{note}</small>}
            {words.slice(0, from)}
            {quoted && <mark>{quoted}</mark>}
            {words.slice(Math.max(from, to))}
          </Tag>
        );
      })}
    </article>
  );
}
