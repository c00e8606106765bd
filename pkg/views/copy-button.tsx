import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { FailureNote } from './failure-note';
import type { Exporter } from './record';
import { useWork } from './use-work';

interface Outcome {
  said: string;
  /** What the clipboard would not take. */
  refused?: string;
}

export function CopyButton({ exporter }: { exporter: Exporter }): JSX.Element {
  const { failure, attempt } = useWork();
  const [outcome, setOutcome] = useState<Outcome>();
  const copy = async (): Promise<void> => {
    setOutcome(undefined);
    const { file, private_sources } = await exporter({ format: 'text', include_private: true });
    const text = file?.text ?? '';
    const caution =
      private_sources.length > 0 ? ` It quotes private text: ${private_sources.join('; ')}.` : '';
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ said: `Copied.${caution}` });
    } catch {
      setOutcome({ said: `The browser refused, so copy it from here.${caution}`, refused: text });
    }
  };
  return (
    <>
      <button onClick={() => attempt(copy)}>Copy</button>
      <span class="facts outcome" aria-live="polite">
        {outcome?.said}
      </span>
      {outcome?.refused !== undefined && (
        <textarea
          class="outcome"
          aria-label="Text to copy"
          readOnly
          rows={4}
          value={outcome.refused}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
      {failure && (
        <div class="outcome">
          <FailureNote failure={failure} />
        </div>
      )}
    </>
  );
}
