import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Failure } from '../../core-types';
import { FailureNote } from '../failure-note';
import { wantsLanguages } from '../remedies';
import type { Desk } from './use-story';

/** What failed, and what could not be read, searched or kept. */
export function Notices({ desk, hasStore }: { desk: Desk; hasStore: boolean }): JSX.Element {
  const { story, failure, progress } = desk;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (failure) box.current?.scrollIntoView({ block: 'nearest' });
  }, [failure]);
  const warnings = distinct([...desk.notices, ...((!progress && story.report?.warnings) || [])]);
  const failed = (!progress && story.report?.sentences.flatMap((it) => it.failure ?? [])) || [];
  // One offer is enough, however many sources or sentences it would mend.
  const mendable = [failure ?? [], warnings, failed]
    .flat()
    .find((it) => wantsLanguages(it) || it.remedy?.type === 'confirm_names');
  return (
    <div class="desk-notices" ref={box}>
      {failure?.kind === 'cancelled' ? (
        <p role="status">{failure.message}</p>
      ) : (
        failure && failure !== mendable && <FailureNote failure={failure} />
      )}
      {mendable && <FailureNote key="mendable" failure={mendable} onMended={desk.check} />}
      {warnings
        .filter(({ message }) => message !== mendable?.message)
        .map((warning) => (
          <FailureNote failure={warning} />
        ))}
      {story.unread.length > 0 && (
        <div class="caution" role="alert">
          <strong>Not read, and so not searched:</strong>
          <ul>
            {distinct(story.unread).map(({ message, next_step }) => (
              <li>
                {message} {next_step}
              </li>
            ))}
          </ul>
          <button class="point-link" onClick={() => desk.edit({ unread: [] })}>
            Clear this list
          </button>
        </div>
      )}
      {hasStore && desk.isUnheld && (
        <p class="report-notice">
          The browser has no room to hold all of this story over a reload, so it will ask before you
          leave.
        </p>
      )}
    </div>
  );
}

function distinct(failures: Failure[]): Failure[] {
  return [...new Map(failures.map((one) => [one.message, one])).values()];
}
