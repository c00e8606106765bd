import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Consent } from '../../pkg/embed/consent';
import { Download } from '../../pkg/views/download';
import { FailureNote } from '../../pkg/views/failure-note';
import type { Engine } from './use-engine';

/** What the engine is waiting for, or what went wrong. */
export function Activity({ engine }: { engine: Engine }): JSX.Element | null {
  const { job, download, failures } = engine;
  const box = useRef<HTMLDivElement>(null);
  // On a phone it may lie below the fold.
  useEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), [job?.question, failures]);
  if (!job?.question && !(job && download) && failures.length === 0) return null;
  return (
    <div class="activity" ref={box}>
      {job?.question && (
        <Consent
          bytes={job.question.bytes}
          onAgree={() => job.question?.answer(true)}
          onDecline={() => job.question?.answer(false)}
        />
      )}
      {job && download && <Download progress={download} />}
      {failures.map((failure) => (
        <FailureNote failure={failure} />
      ))}
    </div>
  );
}
