import type { ComponentChildren, JSX } from 'preact';
import type { Citation, DraftFinding, DraftFindingKind, WordRun } from '../../core-types';
import { Quotes, type QuoteOpener } from './quotes';

interface Props extends QuoteOpener {
  hasKey: boolean;
}

/** In characters. More do not fit on a line in large type. */
const LONG_FORMS = 32;

const KINDS: Record<DraftFindingKind, string> = {
  quotation: 'Quotation',
  speaker: 'Speaker',
  name: 'Name',
  title: 'Title',
  figure: 'Figure',
  date: 'Date',
  direction: 'Direction',
  rank: 'Rank',
  arithmetic: 'Arithmetic',
  meaning: 'Statement',
};

/** Something that differs or was not found. The children rule on it. */
export function FindingView({
  finding,
  children,
  ...quoting
}: Props & { finding: DraftFinding; children?: ComponentChildren }): JSX.Element {
  const { kind, outcome, draft, source, message, working, difference, citations } = finding;
  return (
    <section class="desk-finding">
      <h3>
        {KINDS[kind]} · {outcome === 'differs' ? 'differs' : 'not settled'}
      </h3>
      {hasForms(finding) && (
        <p class="desk-forms" data-long={`${draft}${source}`.length > LONG_FORMS}>
          <span>
            <small>Draft</small> <bdi>{draft}</bdi>
          </span>
          {' / '}
          <span>
            <small>{working ? 'Worked out' : citations.length > 0 ? 'Source' : 'Elsewhere'}</small>{' '}
            <bdi>{source}</bdi>
          </span>
        </p>
      )}
      <p>{message}</p>
      {difference.length > 0 && (
        <dl class="desk-difference">
          <Wording runs={difference} side="draft" />
          <Wording runs={difference} side="source" />
        </dl>
      )}
      {working && (
        <p class="desk-working">
          <span class="facts">Working</span> {working}
        </p>
      )}
      {children}
      <Quotes {...quoting} citations={citations} />
    </section>
  );
}

/** All that agrees, a line for each. They often rest on one passage, which is shown once. */
export function Agreement({
  findings,
  ...quoting
}: Props & { findings: DraftFinding[] }): JSX.Element {
  const all = findings.flatMap(({ citations }) => citations);
  const overlap = (one: Citation, other: Citation): boolean =>
    one.doc_id === other.doc_id && one.start < other.end && other.start < one.end;
  const citations = all.filter((one, at) => !all.slice(0, at).some((other) => overlap(one, other)));
  return (
    <section class="desk-finding">
      <h3>What agrees</h3>
      <dl class="desk-agreed">
        {findings.map((finding) => (
          <div>
            <dt>{KINDS[finding.kind]}</dt>
            <dd dir="auto">
              {hasForms(finding) ? `${finding.draft} / ${finding.source}` : finding.message}
              {finding.working && <p class="facts">{finding.working}</p>}
            </dd>
          </div>
        ))}
      </dl>
      <Quotes {...quoting} citations={citations} />
    </section>
  );
}

/** Whole statements and quotations are too long to stand side by side. */
function hasForms({ kind, source }: DraftFinding): boolean {
  return !!source && kind !== 'meaning' && kind !== 'quotation';
}

function Wording({ runs, side }: { runs: WordRun[]; side: 'draft' | 'source' }): JSX.Element {
  const Own = side === 'draft' ? 'del' : 'ins';
  const own = runs.filter((run) => run.side === 'both' || run.side === side);
  return (
    <div>
      <dt>{side === 'draft' ? 'Draft' : 'Source'}</dt>
      <dd dir="auto">
        {own.map((run) => [run.side === 'both' ? run.text : <Own>{run.text}</Own>, ' '])}
      </dd>
    </div>
  );
}
