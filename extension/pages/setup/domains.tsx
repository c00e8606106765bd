import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { DomainList, DomainNote, SourceKind, Standing } from '../../../pkg/core-types';
import { refuseOversized } from '../../../pkg/files/content';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { lastPageOf, PAGE_SIZE, Pager } from '../pager';
import { Picker } from '../picker';
import { saveBlob } from '../save-blob';
import { useRefusal } from '../use-loaded';
import { Field, Menu, Section } from './controls';

const STANDINGS: Record<Standing, string> = {
  trusted: 'Trusted',
  demoted: 'Demoted',
  blocked: 'Blocked',
};

const KINDS: Record<SourceKind, string> = {
  primary_record: 'Primary record',
  peer_reviewed: 'Peer-reviewed',
  preprint: 'Preprint',
  news: 'News',
  reference_work: 'Reference work',
  press_release: 'Press release',
  fact_check: 'Fact-check',
};

export function Domains(): JSX.Element {
  const [list, setList] = useState<DomainList>();
  const [edited, setEdited] = useState<DomainNote>();
  const [wantedPage, setPage] = useState(0);
  const { attempt, refusal } = useRefusal();
  const add = useRef<HTMLButtonElement>(null);
  useEffect(() => attempt(() => callEngine('list_domains', null).then(setList)), []);
  const domains = list?.domains ?? [];
  const page = Math.min(wantedPage, lastPageOf(domains.length));

  function close(): void {
    setEdited(undefined);
    add.current?.focus();
  }
  const store = (note: DomainNote): void =>
    attempt(() => callEngine('note_domain', note).then(setList).then(close));
  async function importFiles(files: File[]): Promise<void> {
    for (const file of files) {
      refuseOversized(file.name, file.size);
      setList(await callEngine('import_domains', await file.text()));
    }
  }
  const exportList = (): void =>
    saveBlob('plumbline-domains.json', new Blob([JSON.stringify(list, null, 2)]));

  return (
    <Section
      title="Your list of domains"
      about="A trusted source weighs more, a demoted one less, and a blocked one is never evidence. Plumbline has no opinion of its own. Changes here hold at once."
    >
      {domains.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((note) => (
        <div key={note.domain} class="site">
          <div>
            <strong>{note.domain}</strong>
            <p class="hint">{summary(note)}</p>
          </div>
          <div class="actions">
            <button
              type="button"
              aria-label={`Edit ${note.domain}`}
              onClick={() => setEdited(note)}
            >
              Edit
            </button>
            <button
              type="button"
              aria-label={`Remove ${note.domain}`}
              onClick={() => store({ domain: note.domain })}
            >
              Remove
            </button>
          </div>
        </div>
      ))}
      <Pager page={page} total={domains.length} onTurn={setPage} />
      {edited && <Editor key={edited.domain} first={edited} onStore={store} onCancel={close} />}
      {refusal && <FailureNote failure={refusal} />}
      <div class="actions">
        <button type="button" ref={add} onClick={() => setEdited({ domain: '' })}>
          Add a domain
        </button>
        <Picker name="Import a list" onPick={(files) => attempt(() => importFiles(files))} />
        <button type="button" disabled={domains.length === 0} onClick={exportList}>
          Export the list
        </button>
        <span class="hint" role="status">
          {list && counted(domains.length, 'domain')}
        </span>
      </div>
    </Section>
  );
}

function summary({ standing, kind, owner, stance }: DomainNote): string {
  const facts = [
    standing && STANDINGS[standing],
    kind && KINDS[kind],
    owner && `Owner: ${owner}`,
    stance && `Stance: ${stance}`,
  ];
  return facts.filter(Boolean).join(' · ');
}

function Editor(props: {
  first: DomainNote;
  onStore: (note: DomainNote) => void;
  onCancel: () => void;
}): JSX.Element {
  const [note, setNote] = useState(props.first);
  const group = useRef<HTMLDivElement>(null);
  useEffect(() => group.current?.querySelector<HTMLElement>('input, select')?.focus(), []);
  const edit = (change: Partial<DomainNote>): void => setNote({ ...note, ...change });
  const isComplete = !!note.domain && !!summary(note);
  const words = (name: string, key: 'owner' | 'stance'): JSX.Element => (
    <Field
      name={name}
      type="text"
      hasSpaces
      value={note[key]}
      onInput={(value) => edit({ [key]: value })}
    />
  );
  return (
    <div
      class="source endpoint"
      ref={group}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
        // Or it would submit the settings around it.
        event.preventDefault();
        if (isComplete) props.onStore(note);
      }}
    >
      {props.first.domain ? (
        <strong>{note.domain}</strong>
      ) : (
        <Field
          name="Domain"
          type="text"
          value={note.domain}
          placeholder="example.org"
          hint="It covers the subdomains too."
          onInput={(domain = '') => edit({ domain })}
        />
      )}
      <div class="pair">
        <Menu
          name="Standing"
          none="Ordinary"
          choices={STANDINGS}
          value={note.standing}
          onChange={(standing) => edit({ standing })}
        />
        <Menu
          name="Kind of source"
          none="Not stated"
          choices={KINDS}
          value={note.kind}
          onChange={(kind) => edit({ kind })}
        />
      </div>
      <div class="pair">
        {words('Owner', 'owner')}
        {words('Stance', 'stance')}
      </div>
      <div class="actions">
        <button type="button" disabled={!isComplete} onClick={() => props.onStore(note)}>
          Keep this note
        </button>
        <button type="button" onClick={props.onCancel}>
          Cancel
        </button>
      </div>
    </div>
  );
}
