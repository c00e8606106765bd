import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RunTask } from '../../../pkg/runtime/core';
import { exportLibrary } from '../../../pkg/runtime/transfer';
import { FailureNote } from '../../../pkg/views/failure-note';
import { callEngine } from '../../shared/engine';
import { type Attempt, count, useLoaded } from './common';
import { DocumentRow, found, listed, type Row } from './rows';
import { type Query, SearchForm } from './search-form';
import { Selection } from './selection';

const PAGE_SIZE = 50;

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
  return (await callEngine('search_library', { text, mode, filter, limit: PAGE_SIZE / 2 })).map(
    found,
  );
}

async function download(collection: string | undefined): Promise<void> {
  const href = URL.createObjectURL(await exportLibrary(callEngine as RunTask, { collection }));
  const name = `${collection ?? 'plumbline-library'}.jsonl`;
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function Documents({ collection, total, revision, attempt }: Props): JSX.Element {
  const [query, setQuery] = useState<Query>();
  const [wantedPage, setPage] = useState(0);
  const [selected, setSelected] = useState<string[]>([]);
  const [isExporting, setExporting] = useState(false);
  const lastPage = Math.max(Math.ceil(total / PAGE_SIZE) - 1, 0);
  const page = Math.min(wantedPage, lastPage);
  const offset = page * PAGE_SIZE;
  const { value: rows, failure } = useLoaded([collection, query, offset, revision], () =>
    load(collection, query, offset),
  );
  useEffect(() => {
    setPage(0);
    setSelected([]);
  }, [collection, JSON.stringify(query)]);

  const available = query ? (rows?.length ?? 0) : total;
  const isAll = available > 0 && selected.length >= available;
  async function selectAll(): Promise<void> {
    const all = query ? rows : (await callEngine('list_documents', { collection })).documents;
    setSelected(all?.map(({ id }) => id) ?? []);
  }
  const toggle = (id: string): void =>
    setSelected(
      selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id],
    );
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
        <label class="inline">
          <input
            type="checkbox"
            aria-label="Select all"
            checked={isAll}
            indeterminate={!isAll && selected.length > 0}
            onChange={() => (isAll ? setSelected([]) : attempt(selectAll))}
          />
          <span role="status">
            {selected.length > 0
              ? `${selected.length.toLocaleString('en')} selected`
              : count(available, query ? 'result' : 'document')}
          </span>
        </label>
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
        {rows?.map((row) => (
          <DocumentRow
            key={row.id}
            row={row}
            isSelected={selected.includes(row.id)}
            onToggle={() => toggle(row.id)}
          />
        ))}
      </ul>
      {query && rows?.length === 0 && (
        <p class="empty">Nothing matches. Try other words, or fewer filters.</p>
      )}
      {!query && lastPage > 0 && (
        <nav class="toolbar" aria-label="Pages">
          <button disabled={page === 0} onClick={() => setPage(page - 1)}>
            Previous
          </button>
          <span class="hint">
            Page {page + 1} of {lastPage + 1}
          </span>
          <button disabled={page === lastPage} onClick={() => setPage(page + 1)}>
            Next
          </button>
        </nav>
      )}
    </section>
  );
}
