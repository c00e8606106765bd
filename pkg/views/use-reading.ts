import { useEffect, useRef, useState } from 'preact/hooks';
import type { OnPage } from '../runtime/readers';

interface FileProgress {
  /** What to say while a file is read. */
  status: string;
  /** Runs one reading. It is ended by `cancel`, and when the view closes. */
  run: <Result>(read: (signal: AbortSignal, onPage: OnPage) => Promise<Result>) => Promise<Result>;
  /** Only while a scan of several pages is read, which can take minutes. */
  cancel?: () => void;
}

export function useReading(): FileProgress {
  const job = useRef(new AbortController());
  const [pages, setPages] = useState<{ done: number; total: number }>();
  useEffect(() => () => job.current.abort(), []);
  const run: FileProgress['run'] = (read) =>
    read(job.current.signal, (done, total) => setPages({ done, total })).finally(() =>
      setPages(undefined),
    );
  if (!pages || pages.total < 2) return { status: 'Reading…', run };
  const cancel = (): void => {
    job.current.abort();
    job.current = new AbortController();
  };
  return { status: `Reading the scan: ${pages.done} of ${pages.total} pages`, run, cancel };
}
