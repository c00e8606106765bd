import type { Expert, Lens, Side } from '../../core-types';

export const SIDES: Record<Side, string> = {
  proponent: 'Proponent',
  devils_advocate: 'Devil’s advocate',
};

/** Without an LLM nobody speaks, and the sides are only where the quotes fall. */
export const QUOTED_SIDES: Record<Side, string> = { proponent: 'For', devils_advocate: 'Against' };

export const LENSES: Record<Lens, string> = {
  empiricist: 'Empiricist',
  philosopher: 'Philosopher',
  economist: 'Economist',
  historian: 'Historian',
  humanist: 'Humanist',
  religious_scholar: 'Religious Scholar',
};

export const EXPERTS: Record<Expert, string> = {
  engineering: 'Engineering',
  finance: 'Finance',
  policy: 'Policy',
  academia: 'Academia',
  industry: 'Industry',
};

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** `against-2` is shown as "Against 2". */
export function pointName(id: string): string {
  return capitalised(id.replace('-', ' '));
}
