import type { JSX } from 'preact';
import type { Settings, SourceInfo, SourceSettings } from '../../../pkg/core-types';
import { Choice } from './controls';
import { descriptionOf, SourceForm } from './source-form';

interface Props {
  kinds: SourceInfo[];
  engine: Settings;
  saved: SourceSettings[];
  onChange: (sources: SourceSettings[]) => void;
}

/** The sources that still have a key once the LLM is of another provider. */
export function withoutBorrowers(
  kinds: SourceInfo[],
  { llm, sources }: Settings,
): SourceSettings[] {
  const info = kinds.find(({ provider }) => llm && provider === llm.provider);
  return sources.filter((source) => source.kind !== info?.kind || ('key' in source && source.key));
}

/** Offers, beside the LLM's key, the web search that this key can pay for. */
export function WebSearch({ kinds, engine, saved, onChange }: Props): JSX.Element | null {
  const { llm, sources } = engine;
  if (!llm) return null;
  const info = kinds.find(({ provider }) => provider === llm.provider);
  if (!info)
    return <p class="hint">This LLM adds no evidence: it cannot search the web for Plumbline.</p>;
  const source = sources.find(({ kind }) => kind === info.kind);
  const others = sources.filter((other) => other !== source);
  const fresh = saved.find(({ kind }) => kind === info.kind) ?? { kind: info.kind };
  return (
    <>
      <Choice
        name="Search the web with this key"
        about={descriptionOf(info)}
        checked={!!source}
        onChange={(isOn) => onChange(isOn ? [...others, fresh as SourceSettings] : others)}
      />
      {source && (
        <div class="source">
          <SourceForm
            {...{ info, source, saved, llm }}
            onChange={(edited) => onChange(sources.map((one) => (one === source ? edited : one)))}
          />
        </div>
      )}
    </>
  );
}
