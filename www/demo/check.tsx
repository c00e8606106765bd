import type { CheckEvent, CheckOptions, Report } from 'plumbline';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type ClaimState, whilePending } from '../../pkg/views/claim-state';
import type { Initial } from '../../pkg/views/workbench/draft';
import { Activity } from './activity';
import { Results } from './results';
import { sampleDocuments, sampleText } from './sample';
import type { Engine } from './use-engine';

interface Checked {
  text: string;
  claims: ClaimState[];
  /** Once all is checked. */
  report?: Report;
}

interface Props {
  engine: Engine;
  isShown: boolean;
  onDeliberate: (initial: Initial) => void;
  /** They stand beside the text: the evidence that it is checked against. */
  children: ComponentChildren;
}

export function Check({ engine, isShown, onDeliberate, children }: Props): JSX.Element {
  const { plumbline, job, run } = engine;
  const [draft, setDraft] = useState('');
  const [checked, setChecked] = useState<Checked>();

  const check = async (text: string, options: CheckOptions): Promise<void> => {
    let claims: ClaimState[] | undefined;
    const onEvent = (event: CheckEvent): void =>
      setChecked({ text, claims: (claims = afterEvent(claims ?? [], event)) });
    const onWaiting = (on: string | null): void => {
      claims = claims?.map((claim) =>
        claim.state === 'pending' ? whilePending(claim, { type: 'waiting', on }) : claim,
      );
      if (claims) setChecked({ text, claims });
    };
    setChecked(undefined);
    const report = await plumbline.check(text, { ...options, onEvent, onWaiting }).finally(() => {
      // What a stop left unchecked must not go on looking busy.
      const finished = claims?.filter(({ state }) => state !== 'pending') ?? [];
      if (finished.length !== claims?.length)
        setChecked(finished.length > 0 ? { text, claims: finished } : undefined);
    });
    setChecked({ text, claims: claims ?? [], report });
  };
  const trySample = (): void => {
    const text = sampleText();
    // What the visitor has typed stays.
    if (!draft.trim()) setDraft(text);
    run(async (signal) => {
      await plumbline.library.add(sampleDocuments(), { signal });
      await check(text, { signal });
    });
  };
  return (
    <>
      <div class="panes">
        <form
          class="pane"
          onSubmit={(event) => {
            event.preventDefault();
            run((signal) => check(draft, { signal }));
          }}
        >
          <h2>
            <label for="text">Text to check</label>
          </h2>
          <textarea
            id="text"
            dir="auto"
            rows={8}
            placeholder="Paste an article, a paragraph or one claim."
            value={draft}
            onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          />
          <div class="actions">
            <button class="primary" disabled={job !== undefined || !draft.trim()}>
              {job && !job.question ? 'Working…' : 'Check'}
            </button>
            <button type="button" onClick={job ? job.stop : trySample}>
              {job ? 'Stop' : 'Try the sample'}
            </button>
            <span class="facts">The sample’s town, sources and links are made up.</span>
          </div>
          {isShown && <Activity engine={engine} />}
        </form>
        {children}
      </div>
      {checked && (
        <Results
          {...checked}
          plumbline={plumbline}
          onDeliberate={onDeliberate}
          onCancel={() => job?.stop()}
          onRetry={() => job || run((signal) => check(checked.text, { signal, cache: 'refresh' }))}
        />
      )}
    </>
  );
}

function afterEvent(claims: ClaimState[], event: CheckEvent): ClaimState[] {
  if (event.type === 'claims')
    return event.claims.map((claim) => ({ ...claim, state: 'pending', nearest: [] }));
  return claims.map((claim, index) => {
    if (index !== event.index) return claim;
    if (event.type === 'result') return event.result;
    return claim.state === 'pending' ? { ...claim, nearest: event.passages } : claim;
  });
}
