import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DraftReport } from '../../core-types';
import { DisclosureView } from '../disclosure';
import { ExportMenu } from '../export-menu';
import { FailureNote } from '../failure-note';
import { counted, longDate, moment } from '../format';
import { useWork } from '../use-work';
import { useDropGuard } from '../workbench/use-dropped-files';
import { Board } from './board';
import { DraftField } from './draft-field';
import type { DeskHost, Offers } from './host';
import { KeyButton, pressByKey } from './keys';
import { Notices } from './notices';
import { sampleStory } from './sample';
import { SignOff, Standing } from './sign-off';
import { SourceFields } from './source-fields';
import { isStale, type Story, storyOf, wordFileFor } from './story';
import type { TabStore } from './tab-store';
import { type Desk, useStory } from './use-story';

interface Props {
  host: DeskHost;
  offers: Offers;
  /** It is read once. */
  initial: Story;
  /** Without one, nothing outlasts a reload. */
  store?: TabStore;
  checksAtOnce?: boolean;
  /** What the host is waiting for, such as a download. */
  children?: ComponentChildren;
}

type Fold = 'Sources' | 'Export';

/** A story, from its draft and sources to its sign-off. */
export function DeskView({ children, checksAtOnce, ...terms }: Props): JSX.Element {
  const { host, offers, store } = terms;
  const desk = useStory(terms);
  const { story, edit, progress } = desk;
  const { report } = story;
  const [isReading, setReading] = useState(false);
  const [wantsEditor, setWantsEditor] = useState(false);
  const [fold, setFold] = useState<Fold>();
  const [displaced, setDisplaced] = useState<Story>();
  const sample = useWork();
  const isChanged = !!report && story.text !== report.text;
  // The marks belong to the text that was checked, so a changed one is shown only in the editor.
  const isEditing = !progress && (wantsEditor || isChanged);
  // Undoing her last change must not take the editor from under her hands.
  useLayoutEffect(() => void (isEditing && setWantsEditor(true)), [isEditing]);
  useDropGuard();
  useLayoutEffect(() => void (checksAtOnce && desk.check()), []);

  const root = useRef<HTMLDivElement>(null);
  const hadFocus = root.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    // The control that had the focus has gone, and the keys must go on working.
    if (!hadFocus || root.current?.contains(document.activeElement)) return;
    const sentence = root.current?.querySelector<HTMLElement>('.desk-line[aria-current=true]');
    (sentence ?? root.current)?.focus({ preventScroll: true });
  });

  function check(): void {
    if (isReading) return;
    setWantsEditor(false);
    setFold(undefined);
    desk.check();
  }
  function replace(next: Story): void {
    if (story.text.trim() || story.sources.length > 0) setDisplaced(story);
    else if (next === displaced) setDisplaced(undefined);
    setWantsEditor(false);
    setFold(undefined);
    desk.replace(next);
  }
  const checkButton = (name: string): JSX.Element => (
    <button
      class="primary"
      aria-keyshortcuts="Control+Enter Meta+Enter"
      disabled={isReading}
      onClick={check}
    >
      {name}
      <kbd aria-hidden="true">Ctrl ↵</kbd>
    </button>
  );
  const foldButton = (name: Fold, count?: number): JSX.Element => (
    <button aria-expanded={fold === name} onClick={() => setFold(fold === name ? undefined : name)}>
      {name}
      {count !== undefined && ` (${count})`}
    </button>
  );
  const putBack = displaced && (
    <button class="point-link" onClick={() => replace(displaced)}>
      Put back the last story
    </button>
  );
  const sourceFields = (
    <SourceFields {...{ host, offers, story, edit, isReading }} onReading={setReading} />
  );
  return (
    <div class="desk" ref={root} tabIndex={-1} onKeyDown={pressByKey}>
      {(progress ?? report) && (
        <div class="desk-bar">
          <div role="status">
            {progress ? (
              <Progress {...progress} />
            ) : (
              report && <Standing desk={desk} report={report} />
            )}
          </div>
          {progress && <button onClick={progress.cancel}>Cancel</button>}
          {!progress && report && (
            <div class="actions">
              <SignOff desk={desk} report={report} />
              {isStale(story) && checkButton('Check again')}
              {!isChanged && (
                <KeyButton
                  letter={isEditing ? 'Escape' : 'E'}
                  onPress={() => setWantsEditor(!isEditing)}
                >
                  {isEditing ? 'Show the marks' : 'Edit'}
                </KeyButton>
              )}
              {foldButton('Sources', story.sources.length)}
              {foldButton('Export')}
            </div>
          )}
        </div>
      )}
      {children}
      <Notices desk={desk} hasStore={!!store} />
      {sample.failure && <FailureNote failure={sample.failure} />}
      {!progress && !report && (
        <div class="bench-form">
          <div class="desk-form">
            <DraftField host={host} story={story} edit={edit} />
            {sourceFields}
          </div>
          <div class="actions bench-start">
            {checkButton('Check the draft')}
            <button onClick={() => sample.attempt(async () => replace(await sampleStory(host)))}>
              Load a sample story
            </button>
            {putBack}
          </div>
        </div>
      )}
      {!progress && report && (
        <>
          <Folded name="Sources" open={fold}>
            {sourceFields}
          </Folded>
          <Folded name="Export" open={fold}>
            {isStale(story) && (
              <p class="caution">The file will have the version that was last checked.</p>
            )}
            {story.original && !wordFileFor(report.text, story) && (
              <p class="report-notice">
                The text is no longer that of {story.original.file.name}, so a Word file will not
                have its formatting.
              </p>
            )}
            <ExportMenu exporter={host.exporter(report, wordFileFor(report.text, story))} isDraft />
          </Folded>
        </>
      )}
      {(progress ?? report) && <Board host={host} desk={desk} isEditing={isEditing} />}
      {!progress && report && (
        <footer class="desk-foot">
          <p class="facts">{describe(report, story)}</p>
          {putBack}
          <button onClick={() => replace(storyOf())}>Start another story</button>
          <DisclosureView disclosure={report.disclosure} />
        </footer>
      )}
    </div>
  );
}

function Progress({ lines }: NonNullable<Desk['progress']>): JSX.Element {
  const done = lines.filter(({ status }) => status).length;
  return (
    <>
      <p class="desk-count">Checking…</p>
      <label class="download" aria-live="off">
        {done > 0 ? `${done} of ${counted(lines.length, 'sentence')}` : 'Reading the sources'}
        <progress value={done} max={lines.length || 1} />
      </label>
    </>
  );
}

/** It stays mounted, so that closing it does not end a reading. */
function Folded(props: { name: Fold; open?: Fold; children: ComponentChildren }): JSX.Element {
  const { name, open, children } = props;
  const box = useRef<HTMLDivElement>(null);
  // Its button stays in sight when the page is scrolled, and it does not.
  useLayoutEffect(() => {
    if (open === name) box.current?.scrollIntoView({ block: 'nearest' });
  }, [open]);
  return (
    <div class="report-fold" role="group" aria-label={name} hidden={open !== name} ref={box}>
      {children}
    </div>
  );
}

function describe(report: DraftReport, { entry }: Story): string {
  const { sentences, sources, as_of, checked_at, model } = report;
  const what = `${counted(sentences.length, 'sentence')} against ${counted(sources.length, 'source')}`;
  const how = `as of ${longDate(as_of)}, ${model ? `with ${model}` : 'with no LLM'}`;
  return `${what}, ${how}. Checked ${moment(checked_at)}.${entry ? ' Kept in the history.' : ''}`;
}
