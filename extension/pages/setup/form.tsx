import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type {
  Failure,
  Settings,
  SetupInfo,
  SourceInfo,
  SourceSettings,
} from '../../../pkg/core-types';
import { fail, toFailure } from '../../../pkg/failure';
import { megabytes } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { type Preferences, savePreferences } from '../../shared/preferences';
import { HowTo } from '../how-to';
import { useWatch } from '../use-watch';
import { Choice, Field, Section, ServerFailure } from './controls';
import type { Demo } from './demo';
import { Llm } from './llm';
import { Models } from './models';

interface Props {
  info: SetupInfo;
  saved: Preferences | undefined;
  demo: Demo;
}

function needsNoForm({ group, fields }: SourceInfo): boolean {
  return group === 'live' && fields.every((field) => !field.required);
}

function firstDraft({ saved, demo }: Props): Preferences {
  const sources: SourceSettings[] = demo.article ? [] : [{ kind: 'wikipedia' }];
  const engine = saved?.engine ?? { use_library: false, sources, use_judge: true };
  return {
    engine: { ...engine, use_library: engine.use_library || !!demo.article },
    mirror: demo.mirror ?? saved?.mirror,
  };
}

export function SetupForm(props: Props): JSX.Element {
  const { info, demo } = props;
  const [draft, setDraft] = useState(() => firstDraft(props));
  const [saved, setSaved] = useState(props.saved);
  const [isSaving, setSaving] = useState(false);
  const [refusal, setRefusal] = useState<Failure>();
  const watched = useWatch(callEngine, 'watch_readiness', null);
  const { state, models: progress = [] } = watched.latest ?? {};
  const failure = refusal ?? watched.failure ?? watched.latest?.failure;

  const { engine } = draft;
  const edit = (change: Partial<Settings>): void =>
    setDraft((draft) => ({ ...draft, engine: { ...draft.engine, ...change } }));
  const models = info.models.map((model) => {
    const isReady = progress.some(({ role, stage }) => role === model.role && stage === 'ready');
    return { ...model, installed: model.installed || isReady };
  });
  const missingBytes = models
    .filter(({ role, installed }) => !installed && (role !== 'judge' || engine.use_judge))
    .reduce((sum, model) => sum + model.download_bytes, 0);

  async function save(): Promise<void> {
    setRefusal(undefined);
    setSaving(true);
    try {
      if (!engine.use_library && engine.sources.length === 0) {
        throw fail('settings', 'No source of evidence is switched on.', 'Tick at least one.');
      }
      await savePreferences(draft);
      await callEngine('apply_settings', null);
      setSaved(draft);
      if (demo.article) location.assign(demo.article);
    } catch (error) {
      setRefusal(toFailure(error));
    }
    setSaving(false);
  }

  function switchSource(kind: string, isOn: boolean): void {
    const others = engine.sources.filter((source) => source.kind !== kind);
    edit({ sources: isOn ? [...others, { kind } as SourceSettings] : others });
  }

  const action = missingBytes > 0 ? `Download ${megabytes(missingBytes)} and start` : 'Save';
  const isApplied = saved === draft && !isSaving && !failure;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      <h1>{props.saved ? 'Settings' : 'Check a claim where you read it'}</h1>
      <p class="lede">
        <HowTo /> Every TRUE or FALSE comes with the quote that it rests on.
      </p>

      <Section
        title="On-device models"
        about={`Downloaded once from ${draft.mirror ? 'your mirror' : 'Hugging Face'}. They run on this computer, and send nothing.`}
      >
        <Models models={models} progress={progress} useJudge={engine.use_judge} />
      </Section>

      <Section title="Sources" about="Where evidence is looked for. Only those ticked are asked.">
        {info.sources.filter(needsNoForm).map(({ kind, name, receives }) => (
          <Choice
            name={name}
            about={receives}
            checked={engine.sources.some((source) => source.kind === kind)}
            onChange={(isOn) => switchSource(kind, isOn)}
          />
        ))}
        <Choice
          name="Add the sample library"
          about="A few sample documents for trying Plumbline out, not for real work. They are searched on this computer."
          checked={engine.use_library}
          onChange={(use_library) => edit({ use_library })}
        />
      </Section>

      <Section
        title="Your LLM (optional)"
        about="It is sent each claim and the passages found for it. The key stays in this browser and goes to that provider alone."
      >
        <Llm
          providers={info.providers}
          llm={engine.llm}
          savedKey={saved?.engine.llm?.key}
          onChange={(llm) => edit({ llm, use_judge: engine.use_judge || !llm })}
        />
        {engine.llm && (
          <Choice
            name="Skip the on-device judge"
            about="Saves its download. Quotes are still matched word for word, but no second model weighs them."
            checked={!engine.use_judge}
            onChange={(skip) => edit({ use_judge: !skip })}
          />
        )}
      </Section>

      <details open={!!draft.mirror || undefined}>
        <summary>Advanced</summary>
        <Field
          name="Model mirror, in place of Hugging Face"
          type="url"
          value={draft.mirror}
          placeholder="https://models.example.org"
          onInput={(mirror) => setDraft({ ...draft, mirror })}
        />
      </details>

      <footer>
        {failure && (
          <ServerFailure failure={failure} address={draft.mirror} onAllowed={() => void save()} />
        )}
        <div class="actions">
          <button class="primary" disabled={isSaving || (isApplied && state === 'preparing')}>
            {demo.article && missingBytes === 0 ? 'Open the demo article' : action}
          </button>
          <span role="status">
            {isApplied && state === 'ready' && 'Saved. Plumbline is ready.'}
            {isApplied &&
              state === 'preparing' &&
              'Saved. You can close this page: the set-up goes on.'}
          </span>
        </div>
      </footer>
    </form>
  );
}
