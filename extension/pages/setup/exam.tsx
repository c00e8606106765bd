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
  /**
   * Sets the exam, unless this model has a result already: then `mustAnswer` asks it one question,
   * since a result says nothing of the key. Returns why it did not answer.
   */
  tryModel: (mustAnswer: boolean) => Promise<Failure | undefined>;
  takeAgain: () => void;
}

export function useExam(llm: LlmSettings | undefined): ExamControl {
  const identity = JSON.stringify(llm ?? null);
  const [standings, setStandings] = useState<Record<string, Standing>>({});
  const running = useRef(new Map<string, Promise<Failure | undefined>>());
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

  async function sit(llm: LlmSettings, isAgain: boolean, mustAnswer: boolean) {
    let kept: ExamResult | null = null;
    try {
      kept = isAgain ? null : await callEngine('exam_result', llm);
      if (!kept) show({ isRunning: true });
      show({ result: kept ?? (await callEngine('examine_llm', llm)) });
      if (kept && mustAnswer) await callEngine('test_llm', llm);
      return undefined;
    } catch (error) {
      if (!kept) show({ failure: toFailure(error) });
      return toFailure(error);
    } finally {
      running.current.delete(identity);
    }
  }

  async function take(isAgain: boolean, mustAnswer = false): Promise<Failure | undefined> {
    if (!llm) return undefined;
    const sitting = running.current.get(identity) ?? sit(llm, isAgain, mustAnswer);
    running.current.set(identity, sitting);
    return sitting;
  }
  return {
    ...standings[identity],
    tryModel: (mustAnswer) => take(false, mustAnswer),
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
