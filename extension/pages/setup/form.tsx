import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Failure, Settings, SetupInfo, SourceSettings } from '../../../pkg/core-types';
import { fail, toFailure } from '../../../pkg/failure';
import { isNeeded, judgeOf } from '../../../pkg/runtime/judges';
import { megabytes } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { askAccess } from '../../shared/host-access';
import { hasRoomForLargeJudge } from '../../shared/memory';
import { DEFAULT_SPENDING, type Preferences } from '../../shared/preferences';
import { costsMoney } from '../../shared/spending';
import { HowTo } from '../how-to';
import { useWatch } from '../use-watch';
import { AllowedOrigins, ForgetResults } from './advanced';
import { Choice, Field, Section, ServerFailure } from './controls';
import { Crossref } from './crossref';
import type { Demo } from './demo';
import { Domains } from './domains';
import { Exam, useExam } from './exam';
import { Languages } from './languages';
import { Llm } from './llm';
import { isSame } from './merge';
import { Models } from './models';
import { Anonymisation } from './privacy';
import { AutomaticSites, Spending, UnpublishedSites } from './reading';
import { Keeping } from './record';
import { newAddresses, Sources } from './sources';
import { useDraft } from './use-draft';
import { WebSearch, withoutBorrowers } from './web-search';

interface Props {
  info: SetupInfo;
  saved: Preferences | undefined;
  hasSample: boolean;
  demo: Demo;
}

function firstState({ saved, demo }: Props) {
  const sources: SourceSettings[] = demo.article ? [] : [{ kind: 'wikipedia' }];
  const judge = hasRoomForLargeJudge() && !demo.lacksLargeJudge ? 'large' : 'light';
  const base: Preferences = saved ?? {
    engine: { use_library: true, sources, use_judge: true, judge, spending: DEFAULT_SPENDING },
  };
  const engine = { ...base.engine, use_library: base.engine.use_library || !!demo.article };
  return { saved, base, draft: { ...base, engine, mirror: demo.mirror ?? base.mirror } };
}

export function SetupForm(props: Props): JSX.Element {
  const { info, demo } = props;
  const { saved, draft, isChanged, setDraft, apply } = useDraft(() => firstState(props));
  const [wasApplied, setApplied] = useState(false);
  /** How the LLM answered once it was saved. */
  const [trial, setTrial] = useState<{ failure?: Failure; isOver: boolean }>();
  const [hasSample, setHasSample] = useState(props.hasSample);
  const [wantsSample, setWantsSample] = useState(hasSample || !!demo.article);
  const [isSaving, setSaving] = useState(false);
  const [refusal, setRefusal] = useState<Failure>();
  const watched = useWatch(callEngine, 'watch_readiness', null);
  const { state, models: progress = [] } = watched.latest ?? {};
  const failure = refusal ?? watched.failure ?? watched.latest?.failure;

  const { engine } = draft;
  const collector = engine.trace?.otlp?.url;
  const exam = useExam(engine.llm);
  const set = (change: Partial<Preferences>): void =>
    setDraft((draft) => ({ ...draft, ...change }));
  const edit = (change: Partial<Settings>): void =>
    setDraft((draft) => ({ ...draft, engine: { ...draft.engine, ...change } }));
  const models = info.models.map((model) => {
    const isReady = progress.some(({ role, stage }) => role === model.role && stage === 'ready');
    return { ...model, installed: model.installed || isReady };
  });
  const missingBytes = models
    .filter(({ role, installed }) => !installed && isNeeded(role, judgeOf(engine)))
    .reduce((sum, model) => sum + model.download_bytes, 0);

  async function save(): Promise<void> {
    setRefusal(undefined);
    setSaving(true);
    try {
      if (!engine.use_library && engine.sources.length === 0) {
        throw fail('settings', 'No source of evidence is switched on.', 'Tick at least one.');
      }
      // Not awaited: a prompt that is left open must not hold the settings back.
      void askAccess([
        ...newAddresses(info.sources, engine.sources, saved?.engine.sources ?? []),
        collector === saved?.engine.trace?.otlp?.url ? undefined : collector,
      ]);
      await apply();
      if (wantsSample !== hasSample) await callEngine('set_sample', wantsSample);
      setHasSample(wantsSample);
      setApplied(true);
      setTrial({ isOver: !engine.llm });
      const isUntried = !isSame(engine.llm, saved?.engine.llm) || !!trial?.failure;
      void exam.tryModel(isUntried).then((failure) => setTrial({ failure, isOver: true }));
      if (demo.article) location.assign(demo.article);
    } catch (error) {
      setRefusal(toFailure(error));
    }
    setSaving(false);
  }

  function standing(): string {
    if (!trial?.isOver) return 'Saved. Waiting for your LLM…';
    return trial.failure ? 'Saved, but your LLM cannot be used.' : 'Saved. Plumbline is ready.';
  }

  const action = missingBytes > 0 ? `Download ${megabytes(missingBytes)} and start` : 'Save';
  const isApplied = wasApplied && !isChanged && !isSaving && !failure;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
      // The browser cannot point at a field that is folded away.
      onInvalidCapture={({ target }) => {
        for (let part = target as Element | null; part; part = part.parentElement) {
          if (part instanceof HTMLDetailsElement) part.open = true;
        }
      }}
    >
      <h1>{props.saved ? 'Settings' : 'Check a claim where you read it'}</h1>
      <p class="lede">
        <HowTo /> Every TRUE or FALSE comes with the quote that it rests on. There is no account, no
        server and no telemetry.
      </p>

      <Section
        title="On-device models"
        about={`Downloaded once from ${draft.mirror ? 'your mirror' : 'Hugging Face'}. They run on this computer, and send nothing.`}
      >
        <Models
          models={models}
          progress={progress}
          judge={judgeOf(engine)}
          onJudge={(judge) => edit({ judge })}
        />
      </Section>

      {saved && <Languages />}

      <Section title="Sources" about="Where evidence is looked for. Only those ticked are asked.">
        <Choice
          name="Your library"
          about="The documents that you add. They are searched on this computer."
          checked={engine.use_library}
          onChange={(use_library) => edit({ use_library })}
        />
        <Choice
          name="Add the sample library"
          about="A few fictional documents for trying Plumbline out, in a collection of their own."
          checked={wantsSample}
          onChange={(isWanted) => {
            setWantsSample(isWanted);
            edit({ use_library: engine.use_library || isWanted });
          }}
        />
        <Sources
          kinds={info.sources}
          sources={engine.sources}
          saved={saved?.engine.sources ?? []}
          llm={engine.llm}
          isFirstRun={!props.saved}
          onChange={(sources) => edit({ sources })}
        />
      </Section>

      <Section
        title="Your LLM (optional)"
        about="The model reads what your sources find. A key from Anthropic, OpenAI or OpenRouter can also search the web, if you tick that. The model is sent the claims that you check, the page’s title, the words just before, and the passages found, also from your library. The key stays in this browser and goes to that provider alone."
      >
        <Llm
          providers={info.providers}
          llm={engine.llm}
          savedKey={saved?.engine.llm?.key}
          onChange={(llm) => {
            if (llm?.provider !== engine.llm?.provider) {
              set({ auditModel: undefined });
              edit({ sources: withoutBorrowers(info.sources, engine) });
            }
            edit({ llm, use_judge: engine.use_judge || !llm });
          }}
          onConnected={() => void exam.tryModel(false)}
        />
        <WebSearch
          kinds={info.sources}
          engine={engine}
          saved={saved?.engine.sources ?? []}
          onChange={(sources) => edit({ sources })}
        />
        {engine.llm && <Exam {...exam} />}
        {engine.llm && (
          <Field
            name="Auditing model"
            type="text"
            value={draft.auditModel}
            placeholder="The same"
            hint="A stronger model at the same provider, for the audit and the jury of debates and panels."
            onInput={(auditModel) => set({ auditModel })}
          />
        )}
        {engine.llm && (
          <Choice
            name="Skip the on-device judge"
            about="Saves its download. Quotes are still matched word for word, but no second model weighs them."
            checked={!engine.use_judge}
            onChange={(skip) => edit({ use_judge: !skip })}
          />
        )}
      </Section>

      {(saved || costsMoney(engine, info.sources)) && (
        <Spending caps={engine.spending ?? {}} onChange={(spending) => edit({ spending })} />
      )}
      {saved && (
        <>
          <AutomaticSites />
          <UnpublishedSites />
          <Domains />
          <Crossref crossref={engine.crossref} onChange={(crossref) => edit({ crossref })} />
          <Anonymisation privacy={engine.privacy} onChange={(privacy) => edit({ privacy })} />
          <Keeping
            keepsHistory={draft.keepsHistory !== false}
            trace={engine.trace}
            savedKey={saved.engine.trace?.otlp?.key}
            onHistory={(keepsHistory) => set({ keepsHistory })}
            onTrace={(trace) => edit({ trace })}
          />
        </>
      )}

      <details class="advanced" open={!!draft.mirror || undefined}>
        <summary>Advanced</summary>
        <div class="fields">
          <Field
            name="Model mirror, in place of Hugging Face"
            type="url"
            value={draft.mirror}
            placeholder="https://models.example.org"
            onInput={(mirror) => set({ mirror })}
          />
          <AllowedOrigins
            key={saved?.engine.allowed_origins?.join()}
            origins={engine.allowed_origins ?? []}
            onChange={(allowed_origins) => edit({ allowed_origins })}
          />
          <ForgetResults />
        </div>
      </details>

      <footer>
        {failure && <ServerFailure failure={failure} onAllowed={() => void save()} />}
        {isApplied && trial?.failure && (
          <ServerFailure
            failure={trial.failure}
            address={engine.llm?.url}
            onAllowed={() => void save()}
          />
        )}
        <div class="actions">
          <button class="primary" disabled={isSaving || (isApplied && state === 'preparing')}>
            {demo.article && missingBytes === 0 ? 'Open the demo article' : action}
          </button>
          <span role="status">
            {isApplied && state === 'ready' && standing()}
            {isApplied &&
              state === 'preparing' &&
              'Saved. You can close this page: the set-up goes on.'}
          </span>
        </div>
      </footer>
    </form>
  );
}
