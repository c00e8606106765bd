import { type JSX, render } from 'preact';
import type { Failure } from '../../pkg/core-types';
import { fail, toFailure } from '../../pkg/failure';
import { DocumentView } from '../../pkg/views/document-view';
import { FailureNote } from '../../pkg/views/failure-note';
import { findQuote } from '../../pkg/views/quote-place';
import { callEngine } from '../shared/engine';
import { HELD_PREFIX } from '../shared/protocol';
import { Masthead } from './masthead';

const QUOTE_MOVED = 'This document has changed since it was cited. It still has the quote.';
const QUOTE_GONE: Failure = {
  kind: 'gone',
  message: 'This document has changed since it was cited, and no longer has the quote.',
  next_step:
    'The result shows the quote as it was read. Check the claim again to use this edition.',
};

async function read(query: URLSearchParams): Promise<JSX.Element> {
  const found = await callEngine('get_document', query.get('id') ?? '');
  if (!found && query.get('id')?.startsWith(HELD_PREFIX)) {
    throw fail('input', 'This file or tab is no longer held.', 'Check the claim against it again.');
  }
  if (!found) {
    throw fail(
      'input',
      'This document is not in the library.',
      'It may have been removed. Add it again to read it.',
    );
  }
  document.title = `${found.title} · Plumbline`;
  const stood = { start: Number(query.get('start')), end: Number(query.get('end')) };
  const checksum = query.get('sum');
  const place = checksum ? findQuote(found.text, checksum, stood) : stood;
  const { start, end } = place ?? { start: 0, end: 0 };
  const pages = found.page_starts ?? [];
  const page = end > start ? pages.findLastIndex((first) => first <= start) + 1 : 0;
  return framed(
    <>
      {!place && <FailureNote failure={QUOTE_GONE} />}
      <DocumentView
        document={found}
        start={start}
        end={end}
        note={place && place !== stood ? QUOTE_MOVED : undefined}
      />
    </>,
    page > 0 && `Passage on page ${page} of ${pages.length}`,
  );
}

function framed(content: JSX.Element, place?: string | false): JSX.Element {
  return (
    <>
      <Masthead>{place && <span class="facts">{place}</span>}</Masthead>
      <main>{content}</main>
    </>
  );
}

const page = await read(new URLSearchParams(location.search)).catch((error: unknown) =>
  framed(<FailureNote failure={toFailure(error)} />),
);
render(page, document.body);
