import type { DeliberationEvent, Pause } from 'plumbline';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Direction } from '../../pkg/core-types';
import type { Deliberation } from '../../pkg/views/record';
import { ReportView } from '../../pkg/views/report/report-view';
import type { Initial } from '../../pkg/views/workbench/draft';
import type { Plan, WorkbenchHost } from '../../pkg/views/workbench/host';
import { Workbench } from '../../pkg/views/workbench/workbench';
import { exporterOf } from './exporter';
import type { Engine } from './use-engine';

/** The workbench, over the public API alone. */
export function Deliberate(props: { engine: Engine; proposal?: Initial }): JSX.Element {
  const { plumbline, setup, perform, agreeToTagger } = props.engine;
  const paused = useRef<Pause & { answer: (direction: Direction) => void }>();
  const host: WorkbenchHost = {
    estimate: (plan, signal) =>
      plumbline[plan.kind === 'debate' ? 'estimateDebate' : 'estimatePanel'](plan.request.text, {
        ...optionsOf(plan),
        signal,
      }),
    start: (plan, job) =>
      perform<Deliberation>(
        (signal) => {
          const tell = (event: DeliberationEvent): void =>
            job.onEvent({ type: 'deliberation', event });
          const options = { ...optionsOf(plan), signal };
          if (plan.kind === 'panel')
            return plumbline.panel(plan.request.text, { ...options, onEvent: tell });
          const onPause = (pause: Pause): Promise<Direction> =>
            new Promise((answer) => {
              paused.current = { ...pause, answer };
              tell({ step: 'paused', round: pause.round, coverage: pause.coverage });
            });
          return plumbline.debate(plan.request.text, {
            ...options,
            // The workbench may answer a pause at once, so it first hears of one from `onPause`.
            onEvent: (event) =>
              (event.step !== 'paused' || paused.current?.round === event.round) && tell(event),
            onPause: plan.request.pause ? onPause : undefined,
          });
        },
        { signal: job.signal, hidesNames: hidesNames(plan.request) },
      ).finally(() => (paused.current = undefined)),
    steer: async ({ documents, direction }) => {
      if (hidesNames({ documents })) await agreeToTagger();
      if (documents) await paused.current?.add(documents);
      if (direction) paused.current?.answer(direction);
    },
    read: (source, signal, onPage) =>
      plumbline.read(source, { signal, onPage: ({ done, total }) => onPage?.(done, total) }),
  };
  return (
    <Workbench
      host={host}
      proposal={props.proposal}
      collections={[]}
      sources={[
        { id: 'library', name: 'Your library', isOn: true },
        { id: 'wikipedia', name: 'Wikipedia', isOn: setup.asksWikipedia },
      ]}
      llm={setup.llm}
      showReport={(report) => (
        <ReportView report={report} exporter={exporterOf(plumbline, report)} />
      )}
    />
  );
}

function hidesNames({ documents = [], anonymize }: Partial<Plan['request']>): boolean {
  return !!anonymize || documents.some(({ interview }) => interview);
}

function optionsOf({ request }: Plan) {
  return { ...request, onlyDocuments: request.only_documents, auditModel: request.audit_model };
}
