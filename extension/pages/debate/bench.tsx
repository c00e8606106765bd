import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { Download } from '../../../pkg/views/download';
import { FailureNote } from '../../../pkg/views/failure-note';
import type { Deliberation } from '../../../pkg/views/record';
import { Remedies } from '../../../pkg/views/remedies';
import { ReportView } from '../../../pkg/views/report/report-view';
import type { Initial } from '../../../pkg/views/workbench/draft';
import { Workbench } from '../../../pkg/views/workbench/workbench';
import { callEngine } from '../../shared/engine';
import { loadPreferences, notSetUp } from '../../shared/preferences';
import { readerLink } from '../reader-link';
import { mendOnPage } from '../remedies';
import { remoteSources } from '../remote-sources';
import { useLoaded, useRevision } from '../use-loaded';
import { useWatch } from '../use-watch';
import { workbenchHost } from './host';

interface Props {
  initial?: Initial;
  isPrivate: boolean;
}

async function loadTerms() {
  const preferences = await loadPreferences();
  if (!preferences) throw notSetUp();
  const [info, listing] = await Promise.all([
    callEngine('setup_info', null),
    // A library that cannot be opened is named by the job itself.
    callEngine('list_documents', { limit: 0 }).catch(() => undefined),
  ]);
  const { use_library, sources } = preferences.engine;
  const remote = remoteSources(sources, info);
  return {
    preferences,
    collections: listing?.collections ?? [],
    sources: [...(use_library ? [{ id: 'library', name: 'Your library' }] : []), ...remote],
  };
}

function wasReloaded(): boolean {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return visit?.type === 'reload';
}

/** The workbench, on the extension's engine and settings. */
export function Bench({ initial, isPrivate }: Props): JSX.Element {
  const [skipped, setSkipped] = useState<string[]>([]);
  const skippedNow = useRef(skipped);
  skippedNow.current = skipped;
  // A page that is opened for a claim starts on that one.
  const rejoins = !isPrivate && (!initial?.text || wasReloaded());
  const host = useMemo(
    () => workbenchHost({ isPrivate, rejoins, skipped: () => skippedNow.current }),
    [isPrivate, rejoins],
  );
  const [revision] = useRevision();
  const loaded = useLoaded([revision], loadTerms);
  // A load that fails must not take the workbench away, and a running job with it.
  const latest = useRef(loaded.value);
  const terms = (latest.current = loaded.value ?? latest.current);
  const { latest: readiness } = useWatch(callEngine, 'watch_readiness', null);
  const downloads = readiness?.models.filter(({ stage }) => stage !== 'ready');
  const { failure } = loaded;
  const { engine, auditModel, collections } = terms?.preferences ?? {};
  return (
    <Remedies.Provider value={mendOnPage}>
      {isPrivate && <p class="hint">This comes from a private window, so nothing of it is kept.</p>}
      {failure && (
        <FailureNote failure={failure}>
          <a href="setup.html" target="_blank">
            Open settings
          </a>
        </FailureNote>
      )}
      {downloads?.map((progress) => (
        <Download key={progress.role} progress={progress} />
      ))}
      {terms && (
        <Workbench
          host={host}
          initial={{ collections, ...initial }}
          collections={terms.collections}
          sources={terms.sources.map((source) => ({
            ...source,
            isOn: !skipped.includes(source.id),
          }))}
          onSource={(id, isOn) =>
            setSkipped(isOn ? skipped.filter((other) => other !== id) : [...skipped, id])
          }
          hidesAllNames={engine?.privacy?.anonymize_everything}
          // The model that audits, unless the form names another.
          llm={engine?.llm && { model: auditModel ?? engine.llm.model }}
          settingsLink="setup.html"
          showReport={(report) => <Finished report={report} isPrivate={isPrivate} />}
        />
      )}
    </Remedies.Provider>
  );
}

function Finished(props: { report: Deliberation; isPrivate: boolean }): JSX.Element {
  const { report, isPrivate } = props;
  const { entry: id } = report;
  const subject = id ? { ids: [id] } : { reports: [report], is_private: isPrivate };
  return (
    <>
      {id && (
        <p class="hint kept">
          Kept in the history.{' '}
          <a href={`history.html#${id}`} target="_blank">
            Open it in a tab of its own
          </a>
        </p>
      )}
      <ReportView
        key={id}
        report={report}
        readerLink={readerLink}
        exporter={(how) => callEngine('export_reports', { ...how, ...subject })}
        reviewing={
          id ? { change: (change) => callEngine('review_entry', { ...change, id }) } : undefined
        }
      />
    </>
  );
}
