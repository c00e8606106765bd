import type { ComponentChildren, JSX } from 'preact';
import { Download } from '../../../pkg/views/download';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { tellTab } from '../../shared/scan-page';
import type { JobView, ScanJob, ScanView } from '../../shared/scanning';
import { LeadHeading } from './lead-heading';
import { Rows } from './rows';
import type { ActiveTab } from './use-active-tab';

interface Props {
  tab: ActiveTab;
  job: ScanJob;
  noun: string;
  scan: ScanView;
  view: JobView;
  /** Notes that stand above the list. */
  children?: ComponentChildren;
}

/** How far the claims or the links of a page are, and their list. */
export function JobReport({ tab, job, noun, scan, view, children }: Props): JSX.Element {
  const { rows, isPaused, failure } = view;
  const done = rows.filter(({ state }) => state !== 'pending').length;
  const isRunning = view.isReading || rows.some(({ group }) => group === 'pending');
  const hasFailures = rows.some(({ state }) => state === 'failed' || state === 'link_unread');
  const order = (name: 'pause_scan' | 'resume_scan' | 'repeat_scan') => (): void =>
    void callEngine(name, { tabId: tab.id, job });

  function progress(): string {
    if (rows.length > 0) {
      const all = counted(rows.length, noun);
      if (done === rows.length) return all;
      return `${isRunning ? 'Checking' : failure ? 'Stopped' : 'Cancelled'}: ${done} of ${all} done`;
    }
    if (scan.isBlank) return 'No article found so far';
    if (isRunning) return 'Reading the page…';
    if (isPaused || failure) return 'Not checked yet';
    return job === 'links' ? 'The article has no links' : 'No claim worth checking was found';
  }

  return (
    <>
      <div class="progress">
        <LeadHeading>{tab.title || 'This page'}</LeadHeading>
        <div class="actions">
          <p role="status">{progress()}</p>
          {(isRunning || isPaused || hasFailures) && (
            <button onClick={order(isRunning ? 'pause_scan' : 'resume_scan')}>
              {isRunning ? 'Cancel' : isPaused ? 'Resume' : 'Retry failed'}
            </button>
          )}
          {!isRunning && (
            <button aria-label={`Check again, all ${noun}s`} onClick={order('repeat_scan')}>
              Check again
            </button>
          )}
          <button onClick={() => void tellTab(tab.id, { order: 'clear' })}>Switch off</button>
        </div>
        {done < rows.length && (
          <div class="download">
            <progress aria-label={`Checked ${noun}s`} value={done} max={rows.length} />
          </div>
        )}
      </div>
      {isRunning && scan.downloads.map((model) => <Download key={model.role} progress={model} />)}
      {failure && (
        <FailureNote failure={failure} onMended={order('resume_scan')}>
          <button onClick={order('resume_scan')}>Try again</button>
          <a href="setup.html" target="_blank">
            Open settings
          </a>
        </FailureNote>
      )}
      {scan.isBlank && (
        <p class="facts">
          Text that the page adds later is read as it comes. In a PDF or an app, select a passage
          and choose “Check claim”, or paste it under “Text”.
        </p>
      )}
      {scan.isCut && <p class="facts">The page is too long, and the rest of it was not read.</p>}
      {children}
      {rows.length > 0 && <Rows rows={rows} tabId={tab.id} noun={noun} />}
    </>
  );
}
