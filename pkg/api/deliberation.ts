// The debate and the panel, from the caller's options to the engine's requests.
import type { DebateReport, DebateRequest, JobEvent, PanelRequest } from '../core-types';
import { listOf, sourceTextOf, textOf, wrongArgument } from './arguments';
import { documentOf } from './library';
import type { Session } from './session';
import type {
  DebateOptions,
  DeliberationOptions,
  PanelOptions,
  Pause,
  Plumbline,
  SourceText,
} from './types';

type Deliberations = Pick<Plumbline, 'debate' | 'panel' | 'estimateDebate' | 'estimatePanel'>;

export function deliberationsOf(session: Session): Deliberations {
  const { run } = session;
  return {
    debate: (text, options = {}) => debate(session, text, options),
    async panel(text, options = {}) {
      const { signal, onEvent } = options;
      const tell = (told: JobEvent): void => {
        if (told.type === 'deliberation') onEvent?.(told.event);
      };
      return run('panel', panelOf(session, text, options), { signal, onEvent: tell });
    },
    async estimateDebate(text, options = {}) {
      return run('estimate_debate', debateOf(session, text, options), { signal: options.signal });
    },
    async estimatePanel(text, options = {}) {
      return run('estimate_panel', panelOf(session, text, options), { signal: options.signal });
    },
  };
}

async function debate(
  session: Session,
  text: string,
  options: DebateOptions,
): Promise<DebateReport> {
  const { run } = session;
  const { onEvent, onPause } = options;
  const broken = new AbortController();
  const signal = AbortSignal.any([broken.signal, options.signal ?? broken.signal]);
  let id = '';
  let pausedRound = 0;
  const answer = async ({ round, coverage }: Omit<Pause, 'add'>): Promise<void> => {
    const add: Pause['add'] = async (texts) => {
      await run('steer_debate', { id, documents: documentsOf('texts', texts) }, { signal });
    };
    const direction = (await onPause?.({ round, coverage, add })) ?? 'continue';
    if (direction !== 'continue' && direction !== 'finish')
      throw wrongArgument('onPause', 'a function that returns "continue", "finish" or nothing');
    await run('steer_debate', { id, direction }, { signal });
  };
  const tell = (told: JobEvent): void => {
    if (told.type !== 'deliberation') return;
    const { event } = told;
    if (event.step === 'started') id = event.id;
    onEvent?.(event);
    // The engine pauses anew after each addition. The caller is asked once a round.
    if (event.step !== 'paused' || event.round === pausedRound) return;
    pausedRound = event.round;
    answer(event).catch((error: unknown) => broken.abort(error));
  };
  try {
    return await run('debate', debateOf(session, text, options), { signal, onEvent: tell });
  } catch (error) {
    throw broken.signal.aborted ? broken.signal.reason : error;
  }
}

function debateOf(session: Session, text: string, options: DebateOptions): DebateRequest {
  const { rounds, lenses, onPause } = options;
  return { ...topicOf(session, text, options), rounds, lenses, pause: onPause !== undefined };
}

function panelOf(session: Session, text: string, options: PanelOptions): PanelRequest {
  return { ...topicOf(session, text, options), experts: options.experts };
}

function topicOf(session: Session, text: string, options: DeliberationOptions): PanelRequest {
  const { date, url, context, collections, anonymize, documents = [] } = options;
  // The report would credit a model that was never asked.
  if (options.auditModel && session.hasLlmPlugin)
    throw wrongArgument('auditModel', 'left out where the LLM is a plug-in, which is one model');
  return {
    ...{ date, url, context, collections, anonymize },
    text: textOf('text', text),
    documents: documentsOf('documents', documents),
    only_documents: options.onlyDocuments,
    audit_model: options.auditModel,
  };
}

function documentsOf(name: string, texts: (string | SourceText)[]): PanelRequest['documents'] {
  return listOf(name, texts).map((one, index) =>
    documentOf(sourceTextOf(`${name}[${index}]`, one)),
  );
}
