import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RunTask } from '../../../pkg/runtime/core';
import { exportLibrary } from '../../../pkg/runtime/transfer';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { lastPageOf, PAGE_SIZE, Pager } from '../pager';
import { saveBlob } from '../save-blob';
import { SelectAll, toggled } from '../select-all';
import { type Attempt, useLoaded } from '../use-loaded';
import { DocumentRow, found, listed, type Row } from './rows';
import { type Query, SearchForm } from './search-form';
import { Selection } from './selection';

const MOST_RESULTS = 1000;

interface Props {
  collection: string | undefined;
  total: number;
  revision: number;
  attempt: Attempt;
}

async function load(
  collection: string | undefined,
  query: Query | undefined,
  offset: number,
): Promise<Row[]> {
  if (!query) {
    return (
      await callEngine('list_documents', { collection, offset, limit: PAGE_SIZE })
    ).documents.map(listed);
  }
  const { text, exact, source, from, to } = query;
  const filter = {
    collections: collection ? [collection] : [],
    sources: source ? [source] : [],
    from,
    to,
  };
  const mode = exact ? 'keyword' : 'hybrid';
  return (await callEngine('search_library', { text, mode, filter, limit: MOST_RESULTS })).map(
    found,
  );
}

async function download(collection: string | undefined): Promise<void> {
  const file = await exportLibrary(callEngine as RunTask, { collection });
  saveBlob(`${collection ?? 'plumbline-library'}.jsonl`, file);
}

export function Documents({ collection, total, revision, attempt }: Props): JSX.Element {
  const [query, setQuery] = useState<Query>();
  const [wantedPage, setPage] = useState(0);
  const [selected, setSelected] = useState<string[]>([]);
  const [isExporting, setExporting] = useState(false);
  const offset = query ? 0 : Math.min(wantedPage, lastPageOf(total)) * PAGE_SIZE;
  const { value: rows, failure } = useLoaded([collection, query, offset, revision], () =>
    load(collection, query, offset),
  );
  useEffect(() => {
    setPage(0);
    setSelected([]);
  }, [collection, JSON.stringify(query)]);

  const available = query ? (rows?.length ?? 0) : total;
  const page = Math.min(wantedPage, lastPageOf(available));
  const shown = query ? rows?.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE) : rows;
  async function selectAll(): Promise<void> {
    const all = query ? rows : (await callEngine('list_documents', { collection })).documents;
    setSelected(all?.map(({ id }) => id) ?? []);
  }
  function save(): Promise<void> {
    setExporting(true);
    return download(collection).finally(() => setExporting(false));
  }

  return (
    <section class="documents">
      <SearchForm
        sources={[...new Set(rows?.flatMap(({ source, hit }) => source ?? hit?.source ?? []))]}
        onSearch={setQuery}
      />
      <div class="toolbar">
        <SelectAll
          selected={selected.length}
          available={available}
          onAll={() => attempt(selectAll)}
          onNone={() => setSelected([])}
        >
          {query
            ? `${available === MOST_RESULTS ? 'The best ' : ''}${counted(available, 'result')}`
            : counted(available, 'document')}
        </SelectAll>
        {selected.length > 0 ? (
          <Selection ids={selected} attempt={attempt} onDone={() => setSelected([])} />
        ) : (
          <button disabled={isExporting} onClick={() => attempt(save)}>
            {isExporting
              ? 'Exporting…'
              : `Export ${collection ? 'this collection' : 'the library'}`}
          </button>
        )}
      </div>
      {failure && <FailureNote failure={failure} />}
      <ul class="rows">
        {shown?.map((row) => (
          <DocumentRow
            key={row.id}
            row={row}
            isSelected={selected.includes(row.id)}
            onToggle={() => setSelected(toggled(selected, row.id))}
          />
        ))}
      </ul>
      {query && rows?.length === 0 && (
        <p class="empty">Nothing matches. Try other words, or fewer filters.</p>
      )}
      <Pager page={page} total={available} onTurn={setPage} />
    </section>
  );
}
