// Any page could frame this. It shows only a claim whose random id it is told, of its own tab.
import { type JSX, render } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { FailureNote } from '../../pkg/views/failure-note';
import { call } from '../shared/connection';
import type { FromCard } from '../shared/protocol';
import { ClaimList } from './claim-list';
import { reuseSettingsTab } from './settings-links';
import { useWatch } from './use-watch';

let port: MessagePort | undefined;

function tell(message: FromCard): void {
  port?.postMessage(message);
}

function tellHeight(): void {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  if (height > 0) tell({ height });
}

function Card({ claimId }: { claimId: string }): JSX.Element {
  const { latest, failure } = useWatch(call, 'watch_claim', claimId);
  useLayoutEffect(tellHeight);
  return (
    <main>
      <h1 class="unseen">Plumbline result</h1>
      {latest && <ClaimList {...latest} />}
      {failure && <FailureNote failure={failure} />}
    </main>
  );
}

addEventListener('message', ({ ports: [offered] }) => {
  // The content script speaks first. Nobody who comes later gets to listen.
  if (port || !offered) return;
  port = offered;
  port.onmessage = ({ data }: MessageEvent<string>) =>
    render(<Card key={data} claimId={data} />, document.body);
});
addEventListener('keydown', ({ key }) => key === 'Escape' && tell('escape'));
addEventListener('pointerdown', () => tell('press'));
document.documentElement.addEventListener('pointerenter', () => tell('enter'));
document.documentElement.addEventListener('pointerleave', () => tell('leave'));
reuseSettingsTab();
new ResizeObserver(tellHeight).observe(document.body);
