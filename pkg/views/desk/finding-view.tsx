import type { ComponentChildren, JSX } from 'preact';
import type { Citation, Document, DraftFinding, DraftFindingKind, WordRun } from '../../core-types';
import { Passage, type ReaderLink } from '../evidence';
import { KeyButton } from './keys';

/** How a quote is seen in its whole document. */
export interface Reading {
  sources: Document[];
  onRead: (document: Document, citation: Citation) => void;
  readerLink?: ReaderLink;
}

interface Props extends Reading {
  finding: DraftFinding;
  hasKey: boolean;
  /** A passage that one of these shows is left to it. */
  later: DraftFinding[];
  children?: ComponentChildren;
}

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
const OUTCOMES = { differs: 'differs', not_found: 'not found', agrees: 'agrees' };

export function FindingView(props: Props): JSX.Element {
  const { finding, sources, onRead, readerLink, hasKey, later, children } = props;
  const { kind, outcome, draft, source, message, working, difference } = finding;
  const isSame = (one: Citation, other: Citation): boolean =>
    one.doc_id === other.doc_id && one.start === other.start && one.end === other.end;
  const citations = finding.citations.filter(
    (one) => !later.some(({ citations }) => citations.some((other) => isSame(one, other))),
  );
  const hasForms = source && difference.length === 0 && kind !== 'meaning' && kind !== 'quotation';
  return (
    <section class="desk-finding" data-outcome={outcome}>
      <h3>
        {KINDS[kind]} · {OUTCOMES[outcome]}
      </h3>
      {hasForms && (
        <p class="desk-forms">
          <span>
            <small>Draft</small> <bdi>{draft}</bdi>
          </span>
          {' / '}
          <span>
            <small>{kind === 'arithmetic' ? 'Worked out' : citationsName(finding)}</small>{' '}
            <bdi>{source}</bdi>
          </span>
        </p>
      )}
      {!(hasForms && outcome === 'agrees') && <p>{message}</p>}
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
      {citations.length > 0 && (
        <div class="evidence">
          <ul>
            {citations.map((citation, place) => {
              const isOwn = citation.verbatim && !citation.in_library;
              const document = isOwn && sources.find(({ id }) => id === citation.doc_id);
              return (
                <Passage excerpt={citation} readerLink={readerLink} about="itself">
                  {document && (
                    <KeyButton
                      class="point-link"
                      letter={hasKey && place === 0 && 'S'}
                      onPress={() => onRead(document, citation)}
                    >
                      See it in the source
                    </KeyButton>
                  )}
                </Passage>
              );
            })}
          </ul>
        </div>
      )}
    </section>
  );
}

/** With no citation, the draft contradicts itself. */
function citationsName({ citations }: DraftFinding): string {
  return citations.length > 0 ? 'Source' : 'Elsewhere';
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
