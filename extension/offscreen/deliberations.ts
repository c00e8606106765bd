import type { JobEvent } from '../../pkg/core-types';
import { fail } from '../../pkg/failure';
import type { Core } from '../../pkg/runtime/core';
import type { Deliberation } from '../../pkg/views/record';
import type { Plan } from '../../pkg/views/workbench/host';
import type { DeliberationCalls } from '../shared/deliberating';
import { keeping, loadPreferences } from '../shared/preferences';
import type { EngineHost } from './engine-host';
import type { Handlers } from './watch';

interface Running {
  plan: Plan;
  job: AbortController;
  /** The page that started it has gone. */
  left: AbortSignal;
  events: JobEvent[];
  listeners: Set<(event: JobEvent) => void>;
  report: Promise<Deliberation>;
}

export function deliberationHandlers(
  host: EngineHost,
): Handlers<Exclude<keyof DeliberationCalls, 'get_topic'>> {
  const running = new Map<string, Running>();

  async function hold(
    { plan, job, left, events, listeners }: Omit<Running, 'report'>,
    isPrivate: boolean,
  ): Promise<Deliberation> {
    const [core, request] = await Promise.all([host.configuredCore(), requestOf(plan, isPrivate)]);
    // Its calls are paid for, so it is worth finishing wherever the report will be found.
    const outlivesPage = request.keep && !isPrivate;
    const signal = outlivesPage ? job.signal : AbortSignal.any([job.signal, left]);
    listeners.add(continueOnceLeft(core, left));
    const onEvent = (event: JobEvent): void => {
      events.push(event);
      for (const tell of listeners) tell(event);
    };
    return core.run(plan.kind, request, { onEvent, signal });
  }

  return {
    async estimate({ plan, isPrivate }, { signal }) {
      const core = await host.configuredCore();
      return core.run(`estimate_${plan.kind}`, await requestOf(plan, isPrivate), { signal });
    },
    deliberate({ id, plan, isPrivate }, { onEvent, signal: left }) {
      const job = new AbortController();
      const work = { plan, job, left, events: [], listeners: new Set([onEvent]) };
      const report = hold(work, isPrivate).finally(() => running.delete(id));
      running.set(id, { ...work, report });
      return report;
    },
    find_deliberation() {
      const found = [...running].findLast(([, { left }]) => left.aborted);
      if (!found) return null;
      const [id, { plan }] = found;
      return { id, plan: { ...plan, request: { ...plan.request, documents: [] } } };
    },
    follow_deliberation(id, { onEvent }) {
      const found = running.get(id);
      if (!found) throw fail('input', 'That work has just ended.', 'Look for it in the history.');
      const tell = (told: JobEvent): void => {
        if (told.type !== 'deliberation' || told.event.step !== 'paused') onEvent(told);
      };
      found.events.forEach(tell);
      found.listeners.add(tell);
      return found.report;
    },
    cancel_deliberation: (id) => running.get(id)?.job.abort(),
  };
}

async function requestOf({ request }: Plan, isPrivate: boolean): Promise<Plan['request']> {
  const { engine, auditModel } = (await loadPreferences()) ?? {};
  const audit_model = request.audit_model ?? (engine?.llm && auditModel);
  return { ...request, audit_model, ...(await keeping(isPrivate)) };
}

/** Follows a debate's events, and ends its pauses once nobody is there to do so. */
function continueOnceLeft(core: Core, left: AbortSignal): (event: JobEvent) => void {
  let id = '';
  let isPaused = false;
  const goOn = (): void => {
    if (!isPaused || !left.aborted) return;
    isPaused = false;
    // It fails only if the debate is over.
    core.run('steer_debate', { id, direction: 'continue' }).catch(() => undefined);
  };
  left.addEventListener('abort', goOn);
  return (told) => {
    if (told.type !== 'deliberation') return;
    const { event } = told;
    if (event.step === 'started') id = event.id;
    if (event.step === 'paused' || event.step === 'speaking') isPaused = event.step === 'paused';
    goOn();
  };
}
