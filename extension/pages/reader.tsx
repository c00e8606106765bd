import { type JSX, render } from 'preact';
import { fail, toFailure } from '../../pkg/failure';
import { DocumentView } from '../../pkg/views/document-view';
import { FailureNote } from '../../pkg/views/failure-note';
import { callEngine } from '../shared/engine';
import { HELD_PREFIX } from '../shared/protocol';
import { Masthead } from './masthead';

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
  const [start, end] = [Number(query.get('start')), Number(query.get('end'))];
  const pages = found.page_starts ?? [];
  const page = end > start ? pages.findLastIndex((first) => first <= start) + 1 : 0;
  return framed(
    <DocumentView document={found} start={start} end={end} />,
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
