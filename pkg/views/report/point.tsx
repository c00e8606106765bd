import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Citation, DebateArgument, Decider, Point, Status } from '../../core-types';
import { Passage, type ReaderLink } from '../evidence';
import { ProfileView } from '../source-profile';
import { Steps } from '../trail';
import { pointName } from './names';
import { isQuoted, letters, shownStatement } from './quoted';

export const Reader = createContext<ReaderLink | undefined>(undefined);

const STATUSES: Record<Status, string> = {
  supported: 'Supported',
  weak: 'Weak',
  unsupported: 'Unsupported',
  missing: 'Source missing',
};

const DECIDERS: Record<Decider, string> = {
  code: 'Decided by code.',
  judge: 'Decided by the on-device judge.',
  llm: 'Decided by the LLM.',
  nobody: 'The audit was not finished.',
};

export function standingOf(point: Point | DebateArgument): { words: string; isFault: boolean } {
  const { status, citations } = point;
  if (status === 'supported' && isQuoted(point)) return { words: 'Quote audited', isFault: false };
  if (status === 'supported') return { words: STATUSES[status], isFault: false };
  if ('needs_source' in point && !point.needs_source && citations.length === 0)
    return { words: 'Needs no source', isFault: false };
  const isUnaudited = citations.some(({ decided_by }) => decided_by === 'nobody');
  return { words: isUnaudited ? 'Not audited' : STATUSES[status], isFault: true };
}

export function Points({ points }: { points: (Point | DebateArgument)[] }): JSX.Element {
  return (
    <ul class="points">
      {points.map((point) => (
        <PointView key={point.id} point={point} />
      ))}
    </ul>
  );
}

/** It moves the focus, and leaves the address alone, which is the host's. */
export function PointLink({ id }: { id: string }): JSX.Element {
  const go = ({ currentTarget }: { currentTarget: Element }): void => {
    const points = currentTarget.closest('.report')?.querySelectorAll<HTMLElement>('.point');
    [...(points ?? [])].find(({ dataset }) => dataset.point === id)?.focus();
  };
  return (
    <button class="point-link" onClick={go}>
      {pointName(id)}
    </button>
  );
}

export function Standing({ point }: { point: Point }): JSX.Element {
  const { words, isFault } = standingOf(point);
  const isSupported = point.status === 'supported';
  return (
    <span class="point-standing" data-tone={isFault ? 'fault' : isSupported ? 'sound' : 'plain'}>
      <span aria-hidden="true">{isFault ? '⚠︎ ' : isSupported && '✓ '}</span>
      {words}
    </span>
  );
}

function PointView({ point }: { point: Point | DebateArgument }): JSX.Element {
  const readerLink = useContext(Reader);
  const { id, reasoning, confidence, objection, citations } = point;
  const { isFault } = standingOf(point);
  const argument = 'kind' in point ? point : undefined;
  const isQuotation = isQuoted(point);
  const isObjectionWithQuote = citations.some((cited) => cited.objection === objection);
  return (
    <li class="point" data-point={id} data-fault={isFault} tabIndex={-1}>
      <p class="point-head">
        <strong>{pointName(id)}</strong>
        {argument && argument.kind !== 'evidence' && <span>{argument.kind}</span>}
        {argument?.answers && (
          <span>
            answers <PointLink id={argument.answers} />
          </span>
        )}
        {confidence && <span>{confidence} confidence</span>}
        <Standing point={point} />
      </p>
      <div class="point-body">
        {!isQuotation && (
          <div>
            <p class="point-statement" dir="auto">
              {shownStatement(point)}
            </p>
            {reasoning && <p dir="auto">{reasoning}</p>}
            {isFault && !isObjectionWithQuote && <p class="objection">{objection}</p>}
          </div>
        )}
        {citations.length > 0 && (
          <div class="evidence">
            <ul>
              {citations.map((cited) => (
                <Passage excerpt={cited} readerLink={readerLink} about={about(cited, isQuotation)}>
                  <details class="fold">
                    <summary>How this was checked</summary>
                    <p>{DECIDERS[cited.decided_by]}</p>
                    <Steps citation={cited} />
                    <ProfileView profile={cited.profile} />
                  </details>
                </Passage>
              ))}
            </ul>
          </div>
        )}
      </div>
    </li>
  );
}

/** A quotation is audited against the motion where that is a claim, and otherwise against itself. */
function about({ statement, quote }: Citation, isQuotation: boolean): 'point' | 'itself' | 'claim' {
  if (!isQuotation) return 'point';
  return letters(statement).includes(letters(quote)) ? 'itself' : 'claim';
}
