import type { JSX } from 'preact';
import type { DateOrigin, DocumentInfo, SearchHit } from '../../../pkg/core-types';
import { counted, longDate, withoutHeadingMarks } from '../../../pkg/views/format';

export interface Row {
  id: string;
  title: string;
  source?: string;
  facts: (string | false | null | undefined)[];
  collection?: string | null;
  interview?: boolean;
  hit?: SearchHit;
}

const DATE_WORDS: Record<DateOrigin, (date: string) => string> = {
  stated: (date) => date,
  given: (date) => `${date}, as you dated it`,
  saved: (date) => `Undated, file saved ${date}`,
};

export function listed(document: DocumentInfo): Row {
  const { id, title, source, authors, date, date_from, file, pages, collection, interview } =
    document;
  const facts = [
    source,
    authors?.join(', '),
    date && DATE_WORDS[date_from ?? 'stated'](longDate(date)),
    !!pages && counted(pages, 'page'),
    file,
  ];
  return { id, title, source, facts: facts.some(Boolean) ? facts : [id], collection, interview };
}

export function found(hit: SearchHit): Row {
  const { doc_id: id, title, source, date, page, collection } = hit;
  const facts = [source, date && longDate(date), page !== null && `page ${page}`];
  return { id, title, facts, collection, interview: hit.is_interview, hit };
}

export function DocumentRow(props: {
  row: Row;
  isSelected: boolean;
  onToggle: () => void;
}): JSX.Element {
  const { id, facts, collection, interview, hit } = props.row;
  const title = props.row.title || 'Untitled';
  const place = new URLSearchParams({
    id,
    ...(hit && { start: `${hit.start}`, end: `${hit.end}` }),
  });
  return (
    <li>
      <input
        type="checkbox"
        aria-label={`Select ${title}`}
        checked={props.isSelected}
        onChange={props.onToggle}
      />
      <div>
        <a href={`reader.html?${place}`} target="_blank" dir="auto">
          {title}
        </a>
        <p class="facts">{facts.filter(Boolean).join(' · ')}</p>
        {hit && <blockquote dir="auto">{withoutHeadingMarks(hit.quote)}</blockquote>}
      </div>
      <div class="labels">
        {collection && <span class="tag">{collection}</span>}
        {interview && (
          <span class="facts">
            Interview · <a href={`names.html?${new URLSearchParams({ id })}`}>what is sent</a>
          </span>
        )}
      </div>
    </li>
  );
}
