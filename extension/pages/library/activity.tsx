import type { JSX } from 'preact';
import type { DateOrder } from '../../../pkg/files/dates';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import type { LibraryWork, Outcome, Progress } from '../../shared/library';
import { Confirm } from '../confirm';
import { ServerFailure } from '../setup/controls';
import type { Attempt } from '../use-loaded';

interface Props {
  work: LibraryWork;
  /** How many documents lack their vectors. */
  unindexed: number;
  isSetUp: boolean;
  attempt: Attempt;
}

/** What is being added and indexed, and what came of it. */
export function Activity({ work, unindexed, isSetUp, attempt }: Props): JSX.Element {
  const { adding, indexing, tally, outcomes } = work;
  const failure = work.failure ?? work.indexFailure;
  const button = (
    name: string,
    call: 'cancel_adding' | 'pause_indexing' | 'resume_library' | 'dismiss_report',
  ): JSX.Element => <button onClick={() => attempt(() => callEngine(call, null))}>{name}</button>;
  const failed = outcomes.filter(({ failure }) => failure).length;
  const summary = [
    tally.added > 0 && `${counted(tally.added, 'document')} added`,
    tally.replaced > 0 && `${tally.replaced} replaced`,
    tally.unchanged > 0 && `${tally.unchanged} already in the library`,
    failed > 0 && `${failed} could not be added`,
  ].filter(Boolean);
  return (
    <div class="activity">
      {adding && (
        <div class="job">
          <Bar
            name={`Adding ${adding.name}`}
            note={adding.waiting > 0 ? `${adding.waiting} more waiting` : ''}
            progress={adding.progress}
          />
          {button('Cancel', 'cancel_adding')}
        </div>
      )}
      {indexing && (
        <div class="job">
          <Bar
            name="Indexing by meaning. All is found by keyword already, and you can close this page."
            note={`${indexing.done.toLocaleString('en')} of ${counted(indexing.total, 'passage')}`}
            progress={indexing}
          />
          {button('Pause', 'pause_indexing')}
        </div>
      )}
      {failure && (
        <FailureNote failure={failure}>{button('Try again', 'resume_library')}</FailureNote>
      )}
      {unindexed > 0 && !adding && !indexing && !failure && (
        <div class="job">
          <p class="hint">{counted(unindexed, 'document')} can be found by keyword only, so far.</p>
          {isSetUp ? (
            button('Resume indexing', 'resume_library')
          ) : (
            <a href="setup.html">Finish the set-up</a>
          )}
        </div>
      )}
      {(summary.length > 0 || outcomes.length > 0) && (
        <div class="job">
          <strong role="status">{summary.join(' · ')}</strong>
          {button('Dismiss', 'dismiss_report')}
        </div>
      )}
      {outcomes.length > 0 && (
        <ul class="outcomes">
          {outcomes.map((outcome) => (
            <Report key={outcome.id} outcome={outcome} attempt={attempt} />
          ))}
        </ul>
      )}
    </div>
  );
}

function Bar(props: { name: string; note: string; progress?: Progress }): JSX.Element {
  return (
    <label class="download">
      <span>{props.name}</span>
      <span>{props.note}</span>
      <progress value={props.progress?.done ?? 0} max={props.progress?.total ?? 1} />
    </label>
  );
}

function Report({ outcome, attempt }: { outcome: Outcome; attempt: Attempt }): JSX.Element {
  const { id, name, failure, problems, replaced, removed, namesakes, dateDoubt } = outcome;
  const again = (dateOrder?: DateOrder): void =>
    attempt(() => callEngine('add_again', { id, dateOrder }));
  if (failure) {
    return (
      <li>
        <p class="hint">{name} was not added.</p>
        <ServerFailure failure={failure} onAllowed={again}>
          {failure.kind !== 'input' && <button onClick={() => again()}>Try again</button>}
        </ServerFailure>
      </li>
    );
  }
  return (
    <li>
      {replaced > 0 && (
        <p class="hint">
          {name} replaced{' '}
          {replaced === 1 ? 'its earlier version' : counted(replaced, 'earlier document')}.
        </p>
      )}
      {removed && removed.count > 0 && (
        <details open={removed.count <= 3}>
          <summary>
            Removed {counted(removed.count, 'document')} that {name} no longer has
          </summary>
          {removed.titles.map((title) => (
            <p dir="auto">{title}</p>
          ))}
        </details>
      )}
      {namesakes && namesakes.length > 0 && (
        <div class="job">
          <p class="hint">{name} differs from an earlier file of that name. Both are kept.</p>
          <Confirm
            action="Remove the earlier"
            question={`Remove ${counted(namesakes.length, 'document')} added earlier as ${name}?`}
            consequence="This cannot be undone. What you have just added stays."
            onConfirm={() => attempt(() => callEngine('remove_namesakes', id))}
          />
        </div>
      )}
      {dateDoubt && (
        <FailureNote
          failure={{ kind: 'input', message: dateDoubt, next_step: 'Which comes first?' }}
        >
          <button onClick={() => again('dmy')}>Day first</button>
          <button onClick={() => again('mdy')}>Month first</button>
        </FailureNote>
      )}
      {problems.length > 0 && (
        <details class="failure" open={problems.length <= 3}>
          <summary>Parts of {name} were left out</summary>
          {problems.map(({ message, next_step }) => (
            <p>
              {message} {next_step}
            </p>
          ))}
        </details>
      )}
    </li>
  );
}
