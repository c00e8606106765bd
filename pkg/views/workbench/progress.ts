// What is known of a running debate or panel, from its events.
import type { Coverage, JobEvent, Mode, Setback, Testimony, Turn } from '../../core-types';
import { counted } from '../format';
import { searchLine } from '../report/method';
import { EXPERTS, SIDES } from '../report/names';

export interface Progress {
  mode?: Mode;
  /** What is going on, as a sentence. */
  now: string;
  /** The service whose answer is due. */
  waitsFor?: string;
  log: string[];
  turns: Turn[];
  experts: Testimony[];
  setbacks: Setback[];
  /** Set while the debate waits for the user. */
  pause?: { round: number; coverage: Coverage; added: string[] };
}

export const STARTING: Progress = {
  now: 'Starting…',
  log: [],
  turns: [],
  experts: [],
  setbacks: [],
};

export function afterEvent(progress: Progress, told: JobEvent): Progress {
  const { mode, log, turns, experts, setbacks, pause } = progress;
  if (told.type === 'waiting') return { ...progress, waitsFor: told.on ?? undefined };
  if (told.type !== 'deliberation') return progress;
  const { event } = told;
  switch (event.step) {
    case 'started':
      return { ...progress, mode: event.mode, now: 'Looking for evidence…' };
    case 'searched':
      return { ...progress, log: [...log, searchLine(event.record)] };
    case 'setback':
      return { ...progress, setbacks: [...setbacks, event.setback] };
    case 'speaking': {
      const speech = `Round ${event.round}: the ${SIDES[event.side].toLowerCase()} has the floor…`;
      return { ...progress, now: mode === 'llm' ? speech : 'Reading the closest passages…' };
    }
    case 'spoke':
      return { ...progress, turns: [...turns, event.turn] };
    case 'paused': {
      const { round, coverage } = event;
      const now = `Paused after round ${round}.`;
      return { ...progress, now, pause: { round, coverage, added: pause?.added ?? [] } };
    }
    case 'added': {
      const line = `Added ${event.titles.join('; ')}: ${counted(event.passages, 'passage')} on the statement.`;
      const added = [...(pause?.added ?? []), line];
      return { ...progress, log: [...log, line], pause: pause && { ...pause, added } };
    }
    case 'jury_out':
      return { ...progress, now: 'The jury is auditing every citation again…' };
    case 'seated': {
      const names = event.seats.map(({ expert }) => EXPERTS[expert]).join(', ');
      return { ...progress, now: names ? `On the panel: ${names}…` : progress.now };
    }
    case 'testified':
      return { ...progress, experts: [...experts, event.testimony] };
    case 'comparing':
      return { ...progress, now: 'Looking for contradictions…' };
    case 'briefing':
      return { ...progress, now: 'Writing the briefing…' };
  }
}
