import { createPlumbline, type ModelProgress, type Plumbline } from 'plumbline';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Failure } from '../../pkg/core-types';

export interface Job {
  stop: () => void;
  /** Set while the visitor is asked whether to download the models. */
  question?: { bytes: number; agree: () => void };
}

export interface Engine {
  plumbline: Plumbline;
  job?: Job;
  download?: ModelProgress;
  failures: Failure[];
  /** Does some work that needs the models, once the visitor has agreed to any download. */
  run: (work: (signal: AbortSignal) => Promise<Failure[] | void>) => void;
  report: (error: unknown) => void;
}

export function useEngine(asksWikipedia: boolean): Engine {
  const [job, setJob] = useState<Job>();
  const [download, setDownload] = useState<ModelProgress>();
  const [failures, setFailures] = useState<Failure[]>([]);
  const plumbline = useMemo(
    () =>
      createPlumbline({
        library: 'demo',
        sources: asksWikipedia ? ['library', 'wikipedia'] : ['library'],
        // Any mirror will do, since each file is held to its checksum.
        modelsFrom: new URLSearchParams(location.search).get('models') ?? undefined,
        onModelProgress: (progress) =>
          setDownload(progress.stage === 'ready' ? undefined : progress),
      }),
    [asksWikipedia],
  );
  useEffect(() => () => plumbline.close(), [plumbline]);

  const report = (error: unknown): void => {
    const { failure } = error as { failure?: Failure };
    if (!failure) throw error;
    if (failure.kind !== 'cancelled') setFailures([failure]);
  };
  const run: Engine['run'] = (work) => {
    const life = new AbortController();
    const { signal } = life;
    const stop = (): void => {
      if (signal.aborted) return;
      life.abort();
      setJob(undefined);
      setDownload(undefined);
    };
    const askAndWork = async (): Promise<void> => {
      const bytes = await plumbline.models.bytesToDownload({ signal });
      if (bytes > 0) {
        await new Promise<void>((agree) => setJob({ stop, question: { bytes, agree } }));
        setJob({ stop });
        await plumbline.models.prepare({ signal });
      }
      setFailures((await work(signal)) ?? []);
    };
    setFailures([]);
    setJob({ stop });
    void askAndWork().catch(report).finally(stop);
  };
  return { plumbline, job, download, failures, run, report };
}
