import type { JSX } from 'preact';
import type { Citation, Excerpt, Status } from '../core-types';
import { longDate, webLink } from './format';

/** The address at which the host shows a library document, at the quote. */
export type LibraryLink = (excerpt: Excerpt) => string;

interface Props {
  heading: string;
  excerpts: (Excerpt | Citation)[];
  libraryLink?: LibraryLink;
}

const AUDIT_FINDINGS: Record<Exclude<Status, 'supported'>, string> = {
  weak: 'Too weak to count',
  unsupported: 'Failed the audit',
  missing: 'Source not found',
};

export function Evidence({ heading, excerpts, libraryLink }: Props): JSX.Element | null {
  if (excerpts.length === 0) return null;
  return (
    <section class="evidence">
      <h3>{heading}</h3>
      <ul>
        {excerpts.map((excerpt) => (
          <Passage excerpt={excerpt} libraryLink={libraryLink} />
        ))}
      </ul>
    </section>
  );
}

function Passage(props: { excerpt: Excerpt | Citation; libraryLink?: LibraryLink }): JSX.Element {
  const { excerpt, libraryLink } = props;
  const { title, source, date, page, before, quote, after } = excerpt;
  const citation = 'status' in excerpt ? excerpt : undefined;
  const isVerbatim = citation?.verbatim ?? true;
  const link = (excerpt.in_library && libraryLink?.(excerpt)) || webLink(excerpt.link);
  const facts = [source, date ? longDate(date) : 'undated', page !== null && `page ${page}`];
  return (
    <li data-use={citation?.status === 'supported' ? citation.stance : 'none'}>
      <h4>{title || 'Untitled'}</h4>
      <p class="facts">{facts.filter(Boolean).join(' · ')}</p>
      {isVerbatim ? (
        <blockquote dir="auto">
          {before}
          <mark>{quote}</mark>
          {after}
        </blockquote>
      ) : (
        <blockquote dir="auto">
          <span class="facts">Not in the source: </span>
          <s>{quote}</s>
        </blockquote>
      )}
      {citation && citation.status !== 'supported' && (
        <p class="objection">
          <strong>{AUDIT_FINDINGS[citation.status]}.</strong> {citation.objection}
        </p>
      )}
      <p class="passage-foot">
        {citation?.status === 'supported' && (
          <span>{citation.stance === 'supports' ? 'Supports' : 'Contradicts'} the claim</span>
        )}
        {link && isVerbatim && (
          <a href={link} target="_blank" rel="noreferrer">
            Open at the quote
          </a>
        )}
      </p>
    </li>
  );
}
