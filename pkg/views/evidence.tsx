import type { ComponentChildren, JSX } from 'preact';
import type { Citation, Excerpt, Status } from '../core-types';
import { longDate, webLink, withoutHeadingMarks } from './format';
import { SourceNotes } from './source-profile';

/** The address at which the host shows a document at the quote, if it holds that document. */
export type ReaderLink = (excerpt: Excerpt) => string | undefined;

interface Quoted {
  excerpt: Excerpt | Citation;
  readerLink?: ReaderLink;
}

interface Props {
  heading: string;
  excerpts: (Excerpt | Citation)[];
  readerLink?: ReaderLink;
  /** What the citations are for or against. */
  about?: 'claim' | 'correction';
  /** Stands in when there is no excerpt. Without it, nothing is shown then. */
  children?: ComponentChildren;
}

const AUDIT_FINDINGS: Record<Exclude<Status, 'supported'>, string> = {
  weak: 'Too weak to count',
  unsupported: 'Failed the audit',
  missing: 'Source not found',
};

export function Evidence(props: Props): JSX.Element | null {
  const { heading, excerpts, readerLink, about = 'claim', children } = props;
  if (excerpts.length === 0 && !children) return null;
  return (
    <section class="evidence">
      <h3>{heading}</h3>
      <ul>
        {excerpts.map((excerpt) => (
          <Passage excerpt={excerpt} readerLink={readerLink} about={about} />
        ))}
        {excerpts.length === 0 && <li>{children}</li>}
      </ul>
    </section>
  );
}

function longTime(time: string): string {
  return new Date(time).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short' });
}

export function QuoteLink(props: Quoted & { label: string }): JSX.Element | null {
  const { excerpt, readerLink, label } = props;
  const link = readerLink?.(excerpt) ?? webLink(excerpt.link);
  if (!link || ('verbatim' in excerpt && !excerpt.verbatim)) return null;
  return (
    <a href={link} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}

interface PassageProps extends Quoted {
  /** A quotation that was audited only against `itself` takes no side. */
  about: 'claim' | 'correction' | 'point' | 'itself';
  children?: ComponentChildren;
}

export function Passage({ excerpt, readerLink, about, children }: PassageProps): JSX.Element {
  const { title, authors, licence, source, date, page, before, quote, after } = excerpt;
  const citation = 'status' in excerpt ? excerpt : undefined;
  const isVerbatim = citation?.verbatim ?? true;
  const host = !excerpt.in_library && URL.parse(excerpt.link ?? '')?.hostname;
  const facts = [
    authors.join(', '),
    source,
    host !== source && host,
    date ? longDate(date) : 'undated',
    page !== null && `page ${page}`,
    excerpt.place,
    licence,
    excerpt.read_at && `read ${longTime(excerpt.read_at)}`,
  ];
  const stance = about === 'itself' ? undefined : citation?.stance;
  const holds = citation?.status === 'supported';
  return (
    <li data-use={(holds && stance) || 'none'}>
      <h4>{title || (citation?.status === 'missing' ? 'No such passage' : 'Untitled')}</h4>
      {(isVerbatim || title) && <p class="facts">{facts.filter(Boolean).join(' · ')}</p>}
      {excerpt.profile && <SourceNotes profile={excerpt.profile} />}
      {isVerbatim ? (
        <blockquote dir="auto" lang={citation?.language}>
          {withoutHeadingMarks(before)}
          <mark>{withoutHeadingMarks(quote)}</mark>
          {withoutHeadingMarks(after)}
        </blockquote>
      ) : (
        <blockquote dir="auto">
          <span class="facts">Not in the source: </span>
          <s lang={citation?.language}>{quote}</s>
        </blockquote>
      )}
      {excerpt.is_snippet && (
        <p class="facts">
          <strong>Search snippet.</strong> The rest of the page was not read.
        </p>
      )}
      {citation && citation.status !== 'supported' && (
        <p class="objection">
          <strong>
            {citation.decided_by === 'nobody' ? 'Not audited' : AUDIT_FINDINGS[citation.status]}.
          </strong>{' '}
          {citation.objection}
        </p>
      )}
      <p class="passage-foot">
        {holds && stance && (
          <span>
            {stance === 'supports' ? 'Supports' : 'Contradicts'} the {about}
          </span>
        )}
        {!holds && stance && (
          <span class="facts">
            Cited {stance === 'supports' ? 'for' : 'against'} the {about}
          </span>
        )}
        <QuoteLink excerpt={excerpt} readerLink={readerLink} label="Open at the quote" />
      </p>
      {children}
    </li>
  );
}
