// Each status has its own words, shape and underline, so that none rests on its colour.
import type { JSX } from 'preact';
import { type Group, groupOf, isOpen } from '../../desk';
import { LOOKS } from '../../page/states';
import type { Line } from './use-story';

export type Look = Group | 'pending';

export const NAMES: Record<Look, { one: string; all: string; icon: string }> = {
  problem: { one: 'Problem', all: 'Problems', icon: LOOKS.FALSE.icon },
  allegation: {
    one: 'Unconfirmed allegation',
    all: 'Unconfirmed allegations',
    icon: 'M3 11V1.5h6.5L8 4l1.5 2.5H3',
  },
  failed: { one: 'Check failed', all: 'Check failed', icon: LOOKS.failed.icon },
  unconfirmed: { one: 'Unconfirmed', all: 'Unconfirmed', icon: LOOKS.UNCERTAIN.icon },
  confirmed: { one: 'Confirmed', all: 'Confirmed', icon: LOOKS.TRUE.icon },
  not_factual: { one: 'States no fact', all: 'States no fact', icon: LOOKS.not_checkable.icon },
  pending: { one: 'Not checked yet', all: 'Not checked yet', icon: LOOKS.pending.icon },
};

const RULED = { accept: 'accepted', dismiss: 'dismissed', own_check: 'own check' };

export function lookOf(line: Line): Look {
  return line.status ? groupOf(line) : 'pending';
}

export function isOpenLine(line: Line): boolean {
  return line.status === 'failed' || (!!line.status && line.findings.some(isOpen));
}

/** Such as "dismissed" and "edited". */
export function tagsOf(line: Line): string[] {
  if (!line.status) return [];
  const rulings = isOpenLine(line) ? [] : line.findings.flatMap(({ ruling }) => ruling ?? []);
  const ruled = new Set(rulings.map(({ action }) => RULED[action]));
  const { change } = line;
  const changed = change?.was && change.was !== line.text ? 'edited' : 'changed';
  return [...ruled, ...(change ? [change.was ? changed : 'new'] : [])];
}

export function Sign({ look }: { look: Look }): JSX.Element {
  return (
    <span class="desk-sign" data-look={look} aria-hidden="true">
      <svg viewBox="0 0 12 12">
        <path d={NAMES[look].icon} />
      </svg>
    </span>
  );
}
