import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Citation, Document } from '../../core-types';
import { openCount } from '../../desk';
import { DraftField } from './draft-field';
import type { DeskHost } from './host';
import { KeyButton } from './keys';
import { MarkedDraft } from './marked-draft';
import { Queue } from './queue';
import { SentenceView } from './sentence-view';
import { SourceDialog } from './source-dialog';
import { useChoice } from './use-choice';
import type { Desk, Line } from './use-story';

interface Props {
  host: DeskHost;
  desk: Desk;
  isEditing: boolean;
}

/** The list, the draft, and what was found about the chosen sentence, side by side. */
export function Board({ host, desk, isEditing }: Props): JSX.Element {
  const { story, progress } = desk;
  const report = progress ? undefined : story.report;
  const lines = progress?.lines ?? report?.sentences ?? [];
  const { chosen, serial, choose, step } = useChoice(report);
  const line = lines[chosen ?? -1];
  const [read, setRead] = useState<{ document: Document; citation: Citation }>();
  // After a reload in the midst of an edit, no words are selected for her to type over.
  const hasChosen = useRef(false);
  hasChosen.current ||= !isEditing || serial > 0;
  const caret = line && hasChosen.current ? caretOf(line) : undefined;
  const summary = useId();
  const page = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const sentence = page.current?.querySelector<HTMLElement>('[aria-current=true]');
    sentence?.focus({ preventScroll: true });
    sentence?.scrollIntoView({ block: 'nearest' });
  }, [serial, isEditing, !progress]);
  return (
    <div class="desk-board">
      <Queue lines={lines} chosen={chosen} onChoose={choose} />
      <section class="desk-page" aria-label="The draft" ref={page}>
        {isEditing ? (
          <DraftField host={host} story={story} edit={desk.edit} caret={caret} />
        ) : (
          <MarkedDraft
            text={report?.text ?? story.text}
            lines={lines}
            chosen={chosen}
            describedBy={summary}
            onChoose={choose}
          />
        )}
        {!!report?.removed.length && (
          <div class="desk-removed">
            <strong>Removed since the last check</strong>
            {report.removed.map((text) => (
              <del dir="auto">{text}</del>
            ))}
          </div>
        )}
      </section>
      <section class="desk-detail" aria-label="The chosen sentence">
        {report && (
          <div class="actions card-actions desk-steps">
            {openCount(report) > 0 && (
              <>
                <KeyButton letter="K" onPress={() => step(-1)}>
                  Previous
                </KeyButton>
                <KeyButton letter="J" onPress={() => step(1)}>
                  Next open
                </KeyButton>
              </>
            )}
            <span class="facts desk-arrows">
              <kbd>↑</kbd> <kbd>↓</kbd> every sentence
            </span>
          </div>
        )}
        <div class="desk-findings" key={chosen} tabIndex={0} role="group" aria-label="Findings">
          {line && chosen !== undefined ? (
            <SentenceView
              desk={desk}
              line={line}
              index={chosen}
              id={summary}
              sources={story.sources}
              readerLink={host.readerLink}
              onRead={(document, citation) => setRead({ document, citation })}
            />
          ) : (
            <p class="facts">Choose a sentence to see what has been found.</p>
          )}
        </div>
      </section>
      {read && <SourceDialog {...read} onClose={() => setRead(undefined)} />}
    </div>
  );
}

/** The words to correct, or else the sentence's end: a whole sentence is too easily typed over. */
function caretOf(line: Line): { text: string; start: number; within: [number, number] } {
  const { text, start, end } = line;
  const wrong = (line.status ? line.findings : []).find(
    ({ outcome, draft, ruling }) =>
      outcome === 'differs' && draft !== text && (!ruling || ruling.action === 'accept'),
  );
  return { text, start, within: [(wrong?.start ?? end) - start, (wrong?.end ?? end) - start] };
}
