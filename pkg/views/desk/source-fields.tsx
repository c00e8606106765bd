import type { JSX } from 'preact';
import type { Document } from '../../core-types';
import { Choice } from '../choice';
import { Adder } from '../workbench/adder';
import { DocumentList } from '../workbench/document-list';
import { withAdded } from '../workbench/draft';
import type { DeskHost, Offers } from './host';
import { type Edit, recipientsOf, requestOf, type Story } from './story';

interface Props {
  host: DeskHost;
  offers: Offers;
  story: Story;
  edit: Edit;
  isReading: boolean;
  onReading: (isReading: boolean) => void;
}

/** The story's own sources, and what else may be searched or asked. */
export function SourceFields({ host, offers, story, edit, ...reading }: Props): JSX.Element {
  const { typed, agreed, addsInterviews } = story;
  const request = requestOf(story, offers);
  const type = (change: Story['typed']): void =>
    edit((old) => ({ typed: { ...old.typed, ...change } }));
  const add = (added: Document[]): void =>
    edit(({ sources }) => ({ sources: withAdded(sources, added) }));
  const addPasted = (): void => {
    const title = typed.title?.trim() || 'Pasted text';
    add([{ id: title, title, text: typed.source ?? '', interview: addsInterviews || undefined }]);
    type({ title: '', source: '' });
  };
  const isOffered = offers.hasLibrary || offers.remote.length > 0 || offers.llm;
  const receives = offers.remote.flatMap(({ name, receives }) =>
    !receives ? [] : receives.includes(name) ? receives : `${name}: ${receives}`,
  );
  return (
    <div class="bench-fields desk-sources">
      <fieldset class="options bench-list">
        <legend>
          The story’s sources <span class="facts">Documents, tables, transcripts, e-mail.</span>
        </legend>
        <DocumentList documents={story.sources} onChange={(sources) => edit({ sources })} />
        <Adder
          {...reading}
          host={host}
          areInterviews={addsInterviews}
          onInterviews={(addsInterviews) => edit({ addsInterviews })}
          address={[typed.address ?? '', (address) => type({ address })]}
          onRead={add}
          onProblems={(met) => edit(({ unread }) => ({ unread: [...unread, ...met] }))}
        />
        <details class="fold desk-paste" open={!!typed.source || undefined}>
          <summary>Paste a source</summary>
          <div class="bench-adder">
            <label class="entry-field">
              Its title
              <input
                dir="auto"
                autocomplete="off"
                placeholder="Notes of a call"
                value={typed.title ?? ''}
                onInput={({ currentTarget }) => type({ title: currentTarget.value })}
              />
            </label>
            <label class="entry-field">
              Its text
              <textarea
                dir="auto"
                rows={5}
                autocomplete="off"
                value={typed.source ?? ''}
                onInput={({ currentTarget }) => type({ source: currentTarget.value })}
              />
            </label>
            <button
              type="button"
              aria-disabled={!typed.source?.trim()}
              onClick={() => typed.source?.trim() && addPasted()}
            >
              Add this text
            </button>
          </div>
        </details>
      </fieldset>
      {isOffered && (
        <fieldset class="options bench-list">
          <legend>
            Also, for this story only{' '}
            <span class="facts">Without these, nothing leaves the device.</span>
          </legend>
          {offers.hasLibrary && (
            <Choice
              isOn={story.usesLibrary}
              onChange={(usesLibrary) => edit({ usesLibrary })}
              hint="It is searched on this device."
            >
              Search my library
            </Choice>
          )}
          {offers.remote.length > 0 && (
            <Choice
              isOn={!!request.use_remote_sources}
              onChange={(isOn) =>
                edit({ agreed: { ...agreed, remote: isOn ? recipientsOf(offers) : undefined } })
              }
              hint={['Each sentence of the draft counts as a claim.', ...receives].join(' ')}
            >
              Search {recipientsOf(offers)}
            </Choice>
          )}
          {offers.llm && (
            <Choice
              isOn={!!request.use_llm}
              onChange={(isOn) =>
                edit({ agreed: { ...agreed, llm: isOn ? offers.llm : undefined } })
              }
              hint="It is sent the draft, and passages of the sources. Names from interviews are replaced first."
            >
              Ask my LLM, {offers.llm}
            </Choice>
          )}
        </fieldset>
      )}
    </div>
  );
}
