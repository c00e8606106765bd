import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Failure } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { Confirm } from '../confirm';
import { Picker } from '../picker';
import { backUp, restore } from './backup';

const PROBLEMS_NAMED = 5;

interface Outcome {
  note?: string;
  /** From 0 to 1, while a restore runs. */
  share?: number;
  problems?: Failure[];
}

/** What is done to the history as a whole. */
export function Upkeep({ onChange }: { onChange: () => void }): JSX.Element {
  const [{ note, share, problems = [] }, setOutcome] = useState<Outcome>({});
  function run(doing: string, work: () => Promise<Outcome>): void {
    setOutcome({ note: doing });
    void work()
      .catch((error: unknown) => ({ problems: [toFailure(error)] }))
      .then(setOutcome)
      .then(onChange);
  }
  async function save(): Promise<Outcome> {
    const { entries, problems } = await backUp();
    const saved = `${counted(entries, 'result')} backed up. The file has real names and private quotes.`;
    return { note: entries > 0 ? saved : 'There is nothing to back up.', problems };
  }
  async function load(files: File[]): Promise<Outcome> {
    const onProgress = (share: number): void => setOutcome({ note: 'Restoring…', share });
    const { added, updated, unchanged, problems } = await restore(files, onProgress);
    return { note: `${added} added, ${updated} updated, ${unchanged} already here.`, problems };
  }
  async function clear(): Promise<Outcome> {
    await callEngine('clear_history', null);
    return { note: 'The history, the recent results and the traces are deleted.' };
  }
  return (
    <footer class="upkeep">
      <div class="actions">
        <button onClick={() => run('Backing up…', save)}>Back up</button>
        <Picker name="Restore a backup" onPick={(files) => run('Restoring…', () => load(files))} />
        <Confirm
          action="Delete everything"
          question="Delete the whole history?"
          consequence="This cannot be undone. The recent results and the traces go too, since they hold the same claims. Your library stays."
          onConfirm={() => run('Deleting…', clear)}
        />
        <span class="hint" role="status">
          {note}
        </span>
        {share !== undefined && <progress aria-label="Restored so far" value={share} />}
      </div>
      {problems.slice(0, PROBLEMS_NAMED).map((problem) => (
        <FailureNote key={problem.message} failure={problem} />
      ))}
      {problems.length > PROBLEMS_NAMED && (
        <p class="hint">{problems.length - PROBLEMS_NAMED} more were left out.</p>
      )}
    </footer>
  );
}
