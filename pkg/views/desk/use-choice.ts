// Which sentence is chosen, and the way from one open sentence to the next.
import { useState } from 'preact/hooks';
import type { DraftReport } from '../../core-types';
import { inDeskOrder } from '../../desk';
import { isOpenLine } from './looks';

export interface Choice {
  chosen?: number;
  /** Grows each time that she chooses, also the same sentence again. */
  serial: number;
  choose: (index: number) => void;
  /** Goes round the open sentences, in the order in which they are listed. */
  step: (by: 1 | -1) => void;
}

/** Without a report, a check is running. */
export function useChoice(report: DraftReport | undefined): Choice {
  const version = report && `${report.story} ${report.checked_at}`;
  const [own, setOwn] = useState<{ version?: string; index?: number; serial: number }>({
    serial: 0,
  });
  const sentences = report?.sentences ?? [];
  const order = inDeskOrder(sentences);
  // After an edit she wants to see what became of it. Her rulings must not move the choice.
  const first = order.find(({ sentence }) => sentence.change) ?? order[0];
  const chosen = (own.version === version ? own.index : undefined) ?? first?.index;
  const choose = (index: number): void => setOwn({ version, index, serial: own.serial + 1 });
  const step: Choice['step'] = (by) => {
    const way = by > 0 ? order : order.toReversed();
    const after = way.findIndex(({ index }) => index === chosen) + 1;
    const round = [...way.slice(after), ...way.slice(0, after)];
    const next = round.find(({ sentence }) => isOpenLine(sentence));
    if (next) choose(next.index);
  };
  return { chosen, serial: own.serial, choose, step };
}
