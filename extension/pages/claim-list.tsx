import type { JSX } from 'preact';
import type { Excerpt } from '../../pkg/core-types';
import { ClaimCard } from '../../pkg/views/claim-card';
import { call } from '../shared/connection';
import type { ClaimsUpdate } from '../shared/protocol';

export function ClaimList({ claims, downloads }: ClaimsUpdate): JSX.Element {
  return (
    <>
      {claims.map(({ id, claim }) => (
        <ClaimCard
          key={id}
          claim={claim}
          downloads={downloads}
          libraryLink={readerLink}
          settingsLink="setup.html"
          onRetry={() => void call('retry', id)}
        />
      ))}
    </>
  );
}

function readerLink({ doc_id, start, end }: Excerpt): string {
  return `reader.html?${new URLSearchParams({ id: doc_id, start: `${start}`, end: `${end}` })}`;
}
