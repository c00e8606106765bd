import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { CopyButton } from './copy-button';
import type { Exporter } from './record';
import { type Tool, Tools } from './tools';

export interface FootActions {
  onDebate?: () => void;
  onPanel?: () => void;
  /** For Copy. */
  exporter?: Exporter;
}

/** Copy stays in view. The rest is behind "More", unless there are only two things or fewer. */
export function CardFoot(props: FootActions & { tools: Tool[] }): JSX.Element | null {
  const { onDebate, onPanel, exporter, tools } = props;
  const [isOpen, setOpen] = useState(false);
  const count = [onDebate, onPanel, exporter, ...tools].filter(Boolean).length;
  if (count === 0) return null;
  const isFolded = count > 2;
  return (
    <div class="claim-foot">
      {(exporter ?? isFolded) && (
        <div class="actions card-actions">
          {exporter && <CopyButton exporter={exporter} />}
          {isFolded && (
            <button class="more" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              More
            </button>
          )}
        </div>
      )}
      {(isOpen || !isFolded) && (
        <>
          {(onDebate ?? onPanel) && (
            <div class="actions card-actions">
              {onDebate && <button onClick={onDebate}>Debate</button>}
              {onPanel && <button onClick={onPanel}>Ask the panel</button>}
            </div>
          )}
          {tools.length > 0 && <Tools tools={tools} />}
        </>
      )}
    </div>
  );
}
