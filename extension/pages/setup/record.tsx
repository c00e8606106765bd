import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Failure, OtlpSettings, TraceSettings } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { callEngine } from '../../shared/engine';
import { askAccess } from '../../shared/host-access';
import { Choice, Field, Section, ServerFailure } from './controls';
import { useHeldKey } from './use-held-key';

interface Props {
  keepsHistory: boolean;
  trace: TraceSettings | undefined;
  savedKey: string | undefined;
  onHistory: (keepsHistory: boolean) => void;
  onTrace: (trace: TraceSettings) => void;
}

export function Keeping({ keepsHistory, trace, savedKey, onHistory, onTrace }: Props): JSX.Element {
  return (
    <Section title="The record" about="A private window leaves none of these.">
      <Choice
        name="Keep a history"
        about="Checks, debates and briefings stay on this computer with their evidence, until you delete them."
        checked={keepsHistory}
        onChange={onHistory}
      />
      <Choice
        name="Keep traces"
        about="What each job did, with its prompts and replies, stays on this computer for 30 days."
        checked={trace?.keep !== false}
        onChange={(keep) => onTrace({ ...trace, keep })}
      />
      <Choice
        name="Send traces to a collector"
        about="Over OTLP, which Langfuse and Grafana take. It is sent names of stages, times and counts."
        checked={!!trace?.otlp}
        onChange={(isOn) => onTrace({ ...trace, otlp: isOn ? { url: '' } : undefined })}
      />
      {trace?.otlp && (
        <Collector
          otlp={trace.otlp}
          savedKey={savedKey}
          onChange={(otlp) => onTrace({ ...trace, otlp })}
        />
      )}
    </Section>
  );
}

function Collector(props: {
  otlp: OtlpSettings;
  savedKey: string | undefined;
  onChange: (otlp: OtlpSettings) => void;
}): JSX.Element {
  const { otlp, savedKey } = props;
  const [tested, setTested] = useState<{ of: OtlpSettings; note?: string; failure?: Failure }>();
  const outcome = tested?.of === otlp ? tested : undefined;
  const edit = (change: Partial<OtlpSettings>): void => props.onChange({ ...otlp, ...change });
  const heldKey = useHeldKey({
    url: otlp.url,
    secrets: { key: otlp.key },
    isSaved: () => otlp.key === savedKey,
    onRestore: edit,
  });
  async function test(): Promise<void> {
    setTested({ of: otlp, note: 'Sending…' });
    try {
      await askAccess([otlp.url]);
      await callEngine('test_otlp', otlp);
      setTested({ of: otlp, note: 'The collector took an empty trace.' });
    } catch (error) {
      setTested({ of: otlp, failure: toFailure(error) });
    }
  }
  return (
    <div class="source">
      <Field
        name="Collector’s URL"
        type="url"
        required
        value={otlp.url}
        placeholder="http://localhost:4318"
        onInput={(url = '') => edit({ url, ...heldKey.moveTo(url) })}
      />
      {heldKey.note}
      <div class="pair">
        <Field
          name="Collector’s user"
          type="text"
          value={otlp.user}
          hint="Langfuse’s public key, or Grafana’s instance id."
          onInput={(user) => edit({ user })}
        />
        <Field
          name="Collector’s key"
          type="password"
          value={otlp.key}
          hint="Without a user, it is sent as a bearer token."
          onInput={(key) => edit({ key })}
        />
      </div>
      <Choice
        name="Include my text"
        about="Also sends claims, queries, prompts, replies and the wording of errors."
        checked={!!otlp.include_text}
        onChange={(include_text) => edit({ include_text })}
      />
      <div class="actions">
        <button type="button" disabled={!otlp.url} onClick={() => void test()}>
          Send a test trace
        </button>
        <span class="hint" role="status">
          {outcome?.note}
        </span>
      </div>
      {outcome?.failure && (
        <ServerFailure failure={outcome.failure} address={otlp.url} onAllowed={() => void test()} />
      )}
    </div>
  );
}
