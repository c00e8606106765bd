import type { Plan, WorkbenchHost } from '../../../pkg/views/workbench/host';
import { callEngine } from '../../shared/engine';
import { keeping } from '../../shared/preferences';
import { sourceReader } from '../read-source';

/** A call that merely ends is taken for a closed page, and the job would go on. */
function cancelWith(signal: AbortSignal, id: string): void {
  signal.addEventListener('abort', () => void callEngine('cancel_deliberation', id));
}

interface Terms {
  isPrivate: boolean;
  /** Whether to show a job that has outlived its page. */
  rejoins: boolean;
  skipped: () => string[];
}

export function workbenchHost({ isPrivate, rejoins, skipped }: Terms): WorkbenchHost {
  const narrowed = (plan: Plan): Plan => ({
    ...plan,
    request: { ...plan.request, skip_sources: skipped() },
  });
  return {
    estimate: (plan, signal) => callEngine('estimate', { plan, isPrivate }, { signal }),
    start(plan, { signal, onEvent }) {
      const id = crypto.randomUUID();
      cancelWith(signal, id);
      // A job whose report cannot be kept ends with its page, so the browser asks first.
      void keeping(isPrivate).then(({ keep }) => {
        if (keep && !isPrivate) return;
        addEventListener('beforeunload', (event) => event.preventDefault(), { signal });
      });
      return callEngine('deliberate', { id, plan: narrowed(plan), isPrivate }, { onEvent });
    },
    async findRunning() {
      const found = rejoins && (await callEngine('find_deliberation', null));
      if (!found) return undefined;
      return {
        plan: found.plan,
        follow({ signal, onEvent }) {
          cancelWith(signal, found.id);
          return callEngine('follow_deliberation', found.id, { onEvent });
        },
      };
    },
    steer: (request) => callEngine('steer_debate', request),
    read: sourceReader(isPrivate),
  };
}
