import type { JSX } from 'preact';
import type { DocumentInfo, SearchHit } from '../../../pkg/core-types';
import { longDate } from '../../../pkg/views/format';
import { count } from './common';

export interface Row {
  id: string;
  title: string;
  source?: string;
  facts: (string | false | null | undefined)[];
  collection?: string | null;
  hit?: SearchHit;
}

export function listed({ id, title, source, authors, date, pages, collection }: DocumentInfo): Row {
  const facts = [
    source,
    authors?.join(', '),
    date && longDate(date),
    !!pages && count(pages, 'page'),
  ];
  return { id, title, source, facts: facts.some(Boolean) ? facts : [id], collection };
}

export function found(hit: SearchHit): Row {
  const { doc_id: id, title, source, date, page, collection } = hit;
  const facts = [source, date && longDate(date), page !== null && `page ${page}`];
  return { id, title, facts, collection, hit };
}

export function DocumentRow(props: {
  row: Row;
  isSelected: boolean;
  onToggle: () => void;
}): JSX.Element {
  const { id, facts, collection, hit } = props.row;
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
        {hit && <blockquote dir="auto">{hit.quote}</blockquote>}
      </div>
      {collection && <span class="tag">{collection}</span>}
    </li>
  );
}
