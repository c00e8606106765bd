import type { JSX } from 'preact';
import type { MarkState } from '../page/states';
import { Badge } from '../views/badge';
import { longDate } from '../views/format';
import type { PublishedVerdict } from './publication';

const USES = { TRUE: 'supports', FALSE: 'refutes', UNCERTAIN: 'none' };

export function stateOf({ verdict, was_said }: PublishedVerdict): MarkState {
  return was_said && verdict !== 'UNCERTAIN' ? `${verdict}_said` : verdict;
}

/** The host is always named, so that a reader sees where the link leads. */
function creditOf(source: string, link: string, date: string | null): string {
  const host = new URL(link).hostname.replace(/^www\./, '');
  const facts = new Set([source || host, host, date ? longDate(date) : 'undated']);
  return [...facts].join(' · ');
}

export function VerdictCard({ published }: { published: PublishedVerdict }): JSX.Element {
  const { claim, verdict, was_said, sourcing, checked_at, quotes } = published;
  return (
    <article class="claim">
      <header>
        <Badge state={stateOf(published)} />
        {sourcing && <span class="standing">{sourcing}</span>}
      </header>
      <h2 dir="auto">{claim}</h2>
      {verdict === 'UNCERTAIN' ? (
        <p class="reason">The evidence that was found does not settle this.</p>
      ) : (
        was_said && (
          <p class="reason">The verdict is on whether this was said, not on whether it is so.</p>
        )
      )}
      {quotes.length > 0 && (
        <section class="evidence">
          <h3>Evidence</h3>
          <ul>
            {quotes.map(({ quote, title, source, date, link, language }) => (
              <li data-use={USES[verdict]}>
                <h4>{title || 'Untitled'}</h4>
                <p class="facts">{creditOf(source, link, date)}</p>
                <blockquote dir="auto" lang={language}>
                  <mark>{quote}</mark>
                </blockquote>
                <p class="passage-foot">
                  <a href={link} target="_blank" rel="noreferrer">
                    Open at the quote
                  </a>
                </p>
              </li>
            ))}
          </ul>
        </section>
      )}
      <footer>
        Checked on {longDate(checked_at.slice(0, 10))} with Plumbline, and approved by the
        publisher.
      </footer>
    </article>
  );
}
