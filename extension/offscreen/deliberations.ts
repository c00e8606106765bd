import type { JobEvent } from '../../pkg/core-types';
import type { Core } from '../../pkg/runtime/core';
import type { Plan } from '../../pkg/views/workbench/host';
import type { DeliberationCalls } from '../shared/deliberating';
import { keeping, loadPreferences } from '../shared/preferences';
import type { EngineHost } from './engine-host';
import type { Handlers } from './watch';

export function deliberationHandlers(
  host: EngineHost,
): Handlers<Exclude<keyof DeliberationCalls, 'get_topic'>> {
  const running = new Map<string, AbortController>();
  return {
    async estimate({ plan, isPrivate }, { signal }) {
      const core = await host.configuredCore();
      return core.run(`estimate_${plan.kind}`, await requestOf(plan, isPrivate), { signal });
    },
    async deliberate({ id, plan, isPrivate }, { onEvent: tell, signal: left }) {
      const job = new AbortController();
      running.set(id, job);
      try {
        const [core, request] = await Promise.all([
          host.configuredCore(),
          requestOf(plan, isPrivate),
        ]);
        // Its calls are paid for, so it is worth finishing wherever the report will be found.
        const outlivesPage = request.keep && !isPrivate;
        const signal = outlivesPage ? job.signal : AbortSignal.any([job.signal, left]);
        const standIn = continueOnceLeft(core, left);
        const onEvent = (event: JobEvent): void => {
          tell(event);
          standIn(event);
        };
        return await core.run(plan.kind, request, { onEvent, signal });
      } finally {
        running.delete(id);
      }
    },
    cancel_deliberation: (id) => running.get(id)?.abort(),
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
