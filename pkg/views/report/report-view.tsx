import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ClaimResult, Report, Verdict } from '../../core-types';
import { type CardActions, ClaimCard } from '../claim-card';
import { CopyButton } from '../copy-button';
import { DisclosureView } from '../disclosure';
import type { ReaderLink } from '../evidence';
import { ExportMenu } from '../export-menu';
import { longDate } from '../format';
import type { Deliberation, Exporter, Reviewing } from '../record';
import { ReviewControls, ReviewNote, useReviewing } from '../review-controls';
import { DebateView } from './debate';
import { Listen } from './listen';
import { Method } from './method';
import { PanelView } from './panel';
import { Notes, Setbacks, ThinCoverage } from './parts';
import { Reader } from './point';

interface Props {
  report: Report | Deliberation;
  readerLink?: ReaderLink;
  exporter?: Exporter;
  reviewing?: Reviewing;
  cardActions?: (claim: ClaimResult) => CardActions;
}

export function ReportView(props: Props): JSX.Element {
  const { report, readerLink, cardActions } = props;
  if ('claims' in report) {
    return (
      <div class="report">
        <Toolbar {...props} />
        {report.claims.map((claim) => (
          <ClaimCard
            claim={claim}
            terms={{ collections: [] }}
            downloads={[]}
            tools={[]}
            readerLink={readerLink}
            actions={cardActions?.(claim)}
          />
        ))}
        {report.claims.length === 0 && <h2>No claim worth checking was found.</h2>}
        <DisclosureView disclosure={report.disclosure} />
      </div>
    );
  }
  return (
    <article class="report">
      <header class="report-head">
        <p class="report-kind">
          {report.kind === 'debate' ? 'Debate' : 'Expert panel'} · as of {longDate(report.as_of)}
        </p>
        <h2 dir="auto">{report.text}</h2>
        <Toolbar {...props} />
        {report.notice && <p class="report-notice">{report.notice}</p>}
        <Notes heading="Read with care" items={report.caveats ?? []} />
        <ThinCoverage coverage={report.coverage} />
        <Setbacks setbacks={report.setbacks} />
      </header>
      <Reader.Provider value={readerLink}>
        {report.kind === 'debate' ? <DebateView report={report} /> : <PanelView report={report} />}
      </Reader.Provider>
      <Method report={report} />
    </article>
  );
}

function Toolbar({ report, exporter, ...props }: Props): JSX.Element {
  const reviewing = useReviewing(props.reviewing);
  const [open, setOpen] = useState<string>();
  const verdict = verdictOf(report);
  const folds = {
    // Only an entry of the history can have been approved, which ClaimReview asks.
    Export: exporter && <ExportMenu exporter={exporter} hasVerdicts={!!(verdict && reviewing)} />,
    Review: reviewing && <ReviewControls reviewing={reviewing} verdict={verdict} />,
  };
  const offered = Object.entries(folds).filter(([, content]) => content);
  return (
    <div class="report-toolbar">
      <div class="actions">
        {offered.map(([name]) => (
          <button
            aria-expanded={name === open}
            onClick={() => setOpen(name === open ? undefined : name)}
          >
            {name}
          </button>
        ))}
        {exporter && <CopyButton exporter={exporter} />}
        {'kind' in report && <Listen report={report} />}
      </div>
      {offered.map(([name, content]) => (
        <div key={name} class="report-fold" role="group" aria-label={name} hidden={name !== open}>
          {content}
        </div>
      ))}
      <ReviewNote review={reviewing?.review} verdict={verdict} />
    </div>
  );
}

function verdictOf(report: Props['report']): Verdict | undefined {
  const [claim, another] = 'claims' in report ? report.claims : [];
  return claim?.state === 'checked' && !another ? claim.verdict : undefined;
}
