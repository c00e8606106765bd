import { type JSX, render } from 'preact';
import { fail, toFailure } from '../../pkg/failure';
import { Brand } from '../../pkg/views/brand';
import { DocumentView } from '../../pkg/views/document-view';
import { FailureNote } from '../../pkg/views/failure-note';
import { callEngine } from '../shared/engine';

async function read(query: URLSearchParams): Promise<JSX.Element> {
  const found = await callEngine('get_document', query.get('id') ?? '');
  if (!found) {
    throw fail('input', 'This document is not in the library.', 'Check the claim again.');
  }
  document.title = `${found.title} · Plumbline`;
  const [start, end] = [Number(query.get('start')), Number(query.get('end'))];
  return <DocumentView document={found} start={start} end={end} />;
}

const content = await read(new URLSearchParams(location.search)).catch((error: unknown) => (
  <FailureNote failure={toFailure(error)} />
));
render(
  <>
    <header class="masthead">
      <Brand />
      <span class="facts">From your library</span>
    </header>
    <main>{content}</main>
  </>,
  document.body,
);
