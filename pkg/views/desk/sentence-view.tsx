import type { JSX } from 'preact';
import type { DraftFinding, DraftSentence } from '../../core-types';
import { isOpen } from '../../desk';
import { FailureNote } from '../failure-note';
import { counted, withoutHeadingMarks } from '../format';
import { Agreement, FindingView } from './finding-view';
import { lookOf, NAMES, Sign } from './looks';
import type { QuoteOpener } from './quotes';
import { RulingControls } from './ruling-controls';
import type { Desk, Line } from './use-story';

interface Props extends QuoteOpener {
  desk: Desk;
  line: Line;
  index: number;
  /** For the words that sum it up to a screen reader. */
  id: string;
}

/** What was found about the chosen sentence. */
export function SentenceView({ desk, line, index, id, ...reading }: Props): JSX.Element {
  const look = lookOf(line);
  const findings = line.status ? line.findings : [];
  const doubts = findings.filter(({ outcome }) => outcome !== 'agrees');
  const agreeing = findings.filter(({ outcome }) => outcome === 'agrees');
  const firstOpen = findings.find(isOpen);
  const lastRuled = findings.findLast(({ ruling }) => ruling);
  const quoted = [firstOpen, ...doubts].find((one) => one?.citations.length);
  const view = (finding: DraftFinding): JSX.Element => (
    <FindingView
      key={findings.indexOf(finding)}
      {...reading}
      finding={finding}
      hasKey={finding === quoted}
    >
      {!desk.progress && (
        <RulingControls
          desk={desk}
          place={{ sentence: index, finding: findings.indexOf(finding) }}
          name={JSON.stringify([line.text, finding.kind, finding.draft])}
          ruling={finding.ruling}
          hasKeys={finding === firstOpen || finding === lastRuled}
        />
      )}
    </FindingView>
  );
  const agreement = agreeing.length > 0 && (
    <Agreement {...reading} findings={agreeing} hasKey={!quoted} />
  );
  return (
    <>
      <h2 class="desk-status" data-look={look}>
        <Sign look={look} /> {NAMES[look].one}
      </h2>
      <p class="desk-sentence" dir="auto">
        {withoutHeadingMarks(line.text)}
      </p>
      <p id={id} hidden>
        {doubts.map(({ message }) => message).join(' ')}
      </p>
      {line.status && <Changed {...line} />}
      {look === 'allegation' && (
        <p class="caution">It accuses a named person, and the sources do not bear it out.</p>
      )}
      {look === 'not_factual' && <p class="facts">Nothing in it was taken for a fact to check.</p>}
      {line.status && line.failure && (
        <FailureNote failure={{ ...line.failure, remedy: undefined }}>
          <button onClick={desk.check}>Check again</button>
        </FailureNote>
      )}
      {doubts.map(view)}
      {doubts.length > 0 && agreement ? (
        <details class="fold" open={!quoted}>
          <summary>
            {counted(agreeing.length, 'detail')} {agreeing.length === 1 ? 'agrees' : 'agree'}
          </summary>
          {agreement}
        </details>
      ) : (
        agreement
      )}
    </>
  );
}

function Changed({ change, text }: DraftSentence): JSX.Element | null {
  if (!change) return null;
  if (!change.was) return <p class="desk-was">New since the last check.</p>;
  return (
    <p class="desk-was">
      Before{change.status && ` (${NAMES[change.status].one.toLowerCase()})`}:{' '}
      {change.was === text ? (
        'the same words.'
      ) : (
        <q dir="auto">{withoutHeadingMarks(change.was)}</q>
      )}
    </p>
  );
}
