import type { JSX } from 'preact';
import { megabytes } from '../views/format';

interface Props {
  bytes: number;
  onAgree: () => void;
  onDecline: () => void;
}

export function Consent({ bytes, onAgree, onDecline }: Props): JSX.Element {
  return (
    <div
      class="consent"
      role="group"
      aria-label={`Download ${megabytes(bytes)} of models?`}
      tabIndex={-1}
    >
      <p>
        <strong>This needs a download of {megabytes(bytes)}.</strong> The models run on your device.
        Your browser keeps them for this site, so you are asked once.
      </p>
      <div class="actions">
        <button class="primary" onClick={onAgree}>
          Download and continue
        </button>
        <button onClick={onDecline}>Not now</button>
      </div>
    </div>
  );
}
