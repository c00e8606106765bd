import { createPlumbline, type LlmSettings, type ModelProgress, type Plumbline } from 'plumbline';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Failure } from '../../pkg/core-types';
import { fail } from '../../pkg/failure';

export interface Setup {
  asksWikipedia: boolean;
  llm?: LlmSettings;
  /** Only once she has taken the download. */
  otherLanguages?: boolean;
}

export interface Job {
  stop: () => void;
  /** Set while the visitor is asked whether to download the models. */
  question?: { bytes: number; answer: (agrees: boolean) => void };
}

export interface Engine {
  plumbline: Plumbline;
  setup: Setup;
  changeSetup: (change: Partial<Setup>) => void;
  job?: Job;
  download?: ModelProgress;
  failures: Failure[];
  /** Does some work that needs the models, once the visitor has agreed to any download. */
  perform: <Result>(
    work: (signal: AbortSignal) => Promise<Result>,
    terms?: { signal?: AbortSignal; hidesNames?: boolean },
  ) => Promise<Result>;
  /** For a running job that is given names to hide. It rejects if the visitor will not download. */
  agreeToTagger: () => Promise<void>;
  /** The same, and shows what failed. */
  run: (work: (signal: AbortSignal) => Promise<Failure[] | void>) => void;
  report: (error: unknown) => void;
}

export function useEngine(): Engine {
  const [setup, setSetup] = useState<Setup>({ asksWikipedia: false });
  const [job, setJob] = useState<Job>();
  const [download, setDownload] = useState<ModelProgress>();
  const [failures, setFailures] = useState<Failure[]>([]);
  const plumbline = useMemo(
    () =>
      createPlumbline({
        library: 'demo',
        sources: setup.asksWikipedia ? ['library', 'wikipedia'] : ['library'],
        llm: setup.llm,
        otherLanguages: setup.otherLanguages,
        // Any mirror will do, since each file is held to its checksum.
        modelsFrom: new URLSearchParams(location.search).get('models') ?? undefined,
        onModelProgress: (progress) =>
          setDownload(progress.stage === 'ready' ? undefined : progress),
      }),
    [setup],
  );
  useEffect(() => () => plumbline.close(), [plumbline]);

  const report = (error: unknown): void => {
    const { failure } = error as { failure?: Failure };
    if (!failure) throw error;
    if (failure.kind !== 'cancelled') setFailures([failure]);
  };
  /** The name tagger is needed for the library's interviews too. */
  const agreeToDownload = async (hidesNames: boolean, signal?: AbortSignal): Promise<void> => {
    const { documents } = await plumbline.library.list({ signal });
    const needs = { signal, tagger: hidesNames || documents.some(({ interview }) => interview) };
    const bytes = await plumbline.models.bytesToDownload(needs);
    if (bytes === 0) return;
    const agrees = await new Promise<boolean>((answer) => {
      setJob((job) => job && { ...job, question: { bytes, answer } });
      signal?.addEventListener('abort', () => answer(false));
    });
    setJob((job) => job && { stop: job.stop });
    if (!agrees) throw fail('cancelled', 'Nothing was downloaded.', 'That needs the models.');
    await plumbline.models.prepare(needs);
  };
  const perform: Engine['perform'] = async (work, { signal: outer, hidesNames = false } = {}) => {
    if (job) throw fail('input', 'Other work is still running.', 'Wait for it, or stop it.');
    const life = new AbortController();
    const { signal } = life;
    const stop = (): void => {
      if (signal.aborted) return;
      life.abort();
      setJob(undefined);
      setDownload(undefined);
    };
    outer?.addEventListener('abort', stop);
    setFailures([]);
    setJob({ stop });
    try {
      await agreeToDownload(hidesNames, signal);
      return await work(signal);
    } finally {
      stop();
    }
  };
  return {
    ...{ plumbline, setup, job, download, failures, perform, report },
    agreeToTagger: () => agreeToDownload(true),
    changeSetup: (change) => setSetup((setup) => ({ ...setup, ...change })),
    run: (work) => void perform(work).then((refused) => setFailures(refused ?? []), report),
  };
}
