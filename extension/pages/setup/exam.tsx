import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ExamResult, Failure, LlmSettings } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { callEngine } from '../../shared/engine';

interface Standing {
  result?: ExamResult | null;
  isRunning?: boolean;
  failure?: Failure;
}

interface ExamControl extends Standing {
  /** Unless this model has a result already. */
  takeIfDue: () => void;
  takeAgain: () => void;
}

export function useExam(llm: LlmSettings | undefined): ExamControl {
  const identity = JSON.stringify(llm ?? null);
  const [standings, setStandings] = useState<Record<string, Standing>>({});
  const running = useRef(new Set<string>());
  const show = (standing: Standing): void =>
    setStandings((others) => ({ ...others, [identity]: standing }));

  useEffect(() => {
    if (!llm?.model) return;
    callEngine('exam_result', llm).then(
      (result) => result && !running.current.has(identity) && show({ result }),
      // Settings that are still being typed have no result.
      () => undefined,
    );
  }, [identity]);

  async function take(isAgain: boolean): Promise<void> {
    if (!llm || running.current.has(identity)) return;
    running.current.add(identity);
    try {
      const kept = isAgain ? null : await callEngine('exam_result', llm);
      if (!kept) show({ isRunning: true });
      show({ result: kept ?? (await callEngine('examine_llm', llm)) });
    } catch (error) {
      show({ failure: toFailure(error) });
    }
    running.current.delete(identity);
  }
  return {
    ...standings[identity],
    takeIfDue: () => void take(false),
    takeAgain: () => void take(true),
  };
}

export function Exam({ result, isRunning, failure, takeAgain }: ExamControl): JSX.Element {
  return (
    <div class="exam" role="status" data-passed={result ? String(result.passed) : undefined}>
      <strong>
        Model exam
        {isRunning && ': under way…'}
        {failure && ': not finished'}
        {result &&
          `: ${result.passed ? 'passed' : 'failed'}, ${result.right} of ${result.total} right`}
      </strong>
      <p class="hint">{meaning({ result, failure })}</p>
      {result && result.mistakes.length > 0 && (
        <ul class="hint">
          {result.mistakes.map((mistake) => (
            <li>{mistake}</li>
          ))}
        </ul>
      )}
      {(result ?? failure) && (
        <button type="button" onClick={takeAgain}>
          Run the exam again (a dozen short calls)
        </button>
      )}
    </div>
  );
}

function meaning({ result, failure }: Standing): string {
  if (failure) return `${failure.message} ${failure.next_step}`;
  if (!result) {
    return 'When you first test or save a model, it is asked about a dozen built-in claims, in one short call each.';
  }
  return result.passed
    ? 'This model may decide where the on-device judge is unsure or absent. Its quotes are still audited.'
    : 'This model may not decide alone: without the on-device judge’s agreement, a claim stays UNCERTAIN. A larger model may pass.';
}
