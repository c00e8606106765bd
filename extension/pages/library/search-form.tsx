import type { JSX } from 'preact';
import { DATE_FIELD } from './date-field';

export interface Query {
  text: string;
  exact?: boolean;
  source?: string;
  from?: string;
  to?: string;
}

/** `sources` are offered for the filter, which takes any other too. */
export function SearchForm(props: {
  sources: string[];
  onSearch: (query: Query | undefined) => void;
}): JSX.Element {
  function search(form: HTMLFormElement): void {
    const data = new FormData(form);
    const [text, exact, source, from, to] = ['text', 'exact', 'source', 'from', 'to'].map(
      (name) => (data.get(name) as string | null)?.trim() || undefined,
    );
    props.onSearch(text ? { text, exact: !!exact, source, from, to } : undefined);
  }
  return (
    <form
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        search(event.currentTarget);
      }}
      onChange={({ currentTarget }) => currentTarget.checkValidity() && search(currentTarget)}
    >
      <div class="actions">
        <input
          type="search"
          name="text"
          aria-label="Search the library"
          placeholder="Search the library"
          onInput={({ currentTarget }) => currentTarget.value || props.onSearch(undefined)}
        />
        <button>Search</button>
      </div>
      <div class="actions filters">
        <label class="inline">
          Source <input name="source" list="sources" placeholder="Any" />
        </label>
        <label class="inline">
          From <input name="from" {...DATE_FIELD} />
        </label>
        <label class="inline">
          To <input name="to" {...DATE_FIELD} />
        </label>
        <label class="inline">
          <input type="checkbox" name="exact" /> Keywords only
        </label>
      </div>
      <datalist id="sources">
        {props.sources.map((source) => (
          <option value={source} />
        ))}
      </datalist>
    </form>
  );
}
