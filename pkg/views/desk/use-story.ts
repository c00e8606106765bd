import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DeskAction, DraftSentence, Failure, JobEvent } from '../../core-types';
import { fail, toFailure } from '../../failure';
import { noReadableSource, withoutCopiesOf } from '../../files/story-sources';
import type { DeskHost, Offers } from './host';
import { type Edit, isStale, requestOf, type Story, wordFileFor } from './story';
import type { TabStore } from './tab-store';

/** A sentence that is still to be checked has only its place. */
export type Line = DraftSentence | { text: string; start: number; end: number; status?: undefined };

export interface Desk {
  story: Story;
  edit: Edit;
  /** Puts another story on the desk. */
  replace: (story: Story) => void;
  /** While a check runs. */
  progress?: { lines: Line[]; cancel: () => void };
  failure?: Failure;
  /** What went wrong beside the last check. */
  notices: Failure[];
  /** A reload would lose some of it. */
  isUnheld: boolean;
  check: () => void;
  /** Resolves to whether it was done. */
  act: (change: DeskAction) => Promise<boolean>;
}

interface Terms {
  host: DeskHost;
  offers: Offers;
  initial: Story;
  store?: TabStore;
}

export function useStory(given: Terms): Desk {
  const terms = useRef(given);
  terms.current = given;
  const [story, show] = useState(given.initial);
  const latest = useRef(story);
  const [isHeld, setHeld] = useState(true);
  const [progress, setProgress] = useState<Desk['progress']>();
  const [failure, setFailure] = useState<Failure>();
  const [notices, setNotices] = useState<Failure[]>([]);
  const running = useRef<AbortController>();
  /** Each action starts from the report that the one before it returned. */
  const actions = useRef<Promise<unknown>>(Promise.resolve());

  function inTurn(work: () => Promise<unknown>): Promise<boolean> {
    const done = actions.current.then(work).then(
      () => true,
      (error: unknown) => (setFailure(toFailure(error)), false),
    );
    return (actions.current = done);
  }

  function set(next: Story): void {
    const { report } = next;
    if (report?.sign_off && isStale(next)) {
      next = { ...next, voided: report.sign_off, report: { ...report, sign_off: null } };
      void inTurn(() => terms.current.host.act(report, { action: 'withdraw_sign_off' }));
    }
    setHeld(terms.current.store?.save(next) ?? false);
    show((latest.current = next));
  }

  const edit: Edit = (change) => {
    const old = latest.current;
    const next = { ...old, ...(typeof change === 'function' ? change(old) : change) };
    const parts = ['sources', 'usesLibrary', 'agreed'] as const;
    set(parts.some((part) => next[part] !== old[part]) ? { ...next, hasNewSources: true } : next);
  };

  function stop(): void {
    running.current?.abort();
    running.current = undefined;
    setProgress(undefined);
  }

  async function run(signal: AbortSignal): Promise<void> {
    await actions.current;
    const { host, offers } = terms.current;
    const checked = latest.current;
    const request = requestOf(checked, offers);
    if (!checked.text.trim())
      throw fail('input', 'There is no draft to check.', 'Paste it, or open its file.');
    const sources = withoutCopiesOf(checked.text, checked.sources);
    const copies = checked.sources.filter((one) => !sources.includes(one));
    const leftOut = copies.map(
      ({ title, id }) =>
        fail('input', `${title || id} is a copy of the draft.`, 'It is not searched.').failure,
    );
    if (sources.length === 0 && !request.use_library && !request.use_remote_sources)
      throw noReadableSource([...checked.unread, ...leftOut]);
    setNotices(leftOut);
    let lines: Line[] = [];
    const onEvent = (event: JobEvent): void => {
      if (signal.aborted) return;
      if (event.type === 'notice') setNotices((earlier) => [...earlier, event.failure]);
      if (event.type === 'claims')
        lines = event.claims.map(({ start, end }) => {
          return { start, end, text: checked.text.slice(start, end) };
        });
      if (event.type === 'sentence')
        lines = lines.map((line, index) => (index === event.index ? event.sentence : line));
      setProgress({ lines, cancel });
    };
    const wordFile = wordFileFor(checked.text, checked);
    const { id, report } = await host.check({ ...request, sources }, { wordFile, signal, onEvent });
    if (signal.aborted) return;
    const now = latest.current;
    // A source that was still being read has come in meanwhile.
    const hasNewSources = now.sources !== checked.sources;
    set({ ...now, report, date: report.as_of, entry: id ?? undefined, hasNewSources });
  }

  function cancel(): void {
    stop();
    setFailure(fail('cancelled', 'The check was cancelled.', '').failure);
  }

  function check(): void {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    setFailure(undefined);
    setNotices([]);
    setProgress({ lines: [], cancel });
    void run(signal)
      .catch((error: unknown) => signal.aborted || setFailure(toFailure(error)))
      .finally(() => signal.aborted || stop());
  }

  const act: Desk['act'] = (change) =>
    inTurn(async () => {
      const before = latest.current.report;
      if (!before) return;
      setFailure(undefined);
      const report = await terms.current.host.act(before, change);
      const now = latest.current;
      if (now.report?.story !== report.story) return;
      const lost = change.action === 'withdraw_sign_off' ? null : before.sign_off;
      set({ ...now, report, voided: report.sign_off ? undefined : (lost ?? now.voided) });
    });

  function replace(next: Story): void {
    stop();
    setFailure(undefined);
    setNotices([]);
    set(next);
  }

  useLayoutEffect(() => {
    set(latest.current);
    return () => running.current?.abort();
  }, []);

  const isInHistory = !!story.entry && !isStale(story);
  const isUnheld = !isHeld && !isInHistory && (!!story.text || story.sources.length > 0);
  useEffect(() => {
    if (!isUnheld) return;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [isUnheld]);

  return { story, edit, replace, progress, failure, notices, isUnheld, check, act };
}
