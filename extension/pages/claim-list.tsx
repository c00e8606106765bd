import type { JSX } from 'preact';
import type { Excerpt } from '../../pkg/core-types';
import { ClaimCard } from '../../pkg/views/claim-card';
import { LinkCard } from '../../pkg/views/link-card';
import { call } from '../shared/connection';
import { type ClaimsUpdate, HELD_PREFIX } from '../shared/protocol';
import { CheckAgainst } from './card-tools/against';
import { EditClaim } from './card-tools/edit';
import { LinkAccess } from './card-tools/link-access';

export function ClaimList({ claims, links, downloads }: ClaimsUpdate): JSX.Element {
  return (
    <>
      {links?.map(({ id, link }) => (
        <LinkCard key={id} link={link} />
      ))}
      {claims.map((listed) => {
        const retry = (): void => void call('recheck', { id: listed.id, change: {} });
        return (
          <ClaimCard
            key={listed.id}
            claim={listed.claim}
            terms={listed.terms}
            downloads={downloads}
            tools={
              listed.isCut
                ? []
                : [
                    { label: 'Edit', content: <EditClaim listed={listed} /> },
                    { label: 'Check against…', content: <CheckAgainst listed={listed} /> },
                  ]
            }
            readerLink={readerLink}
            settingsLink="setup.html"
            onRetry={retry}
            remedy={(failure, plain) => (
              <LinkAccess failure={failure} onAllowed={retry}>
                {plain}
              </LinkAccess>
            )}
          />
        );
      })}
    </>
  );
}

function readerLink({ doc_id, in_library, start, end }: Excerpt): string | undefined {
  if (!in_library && !doc_id.startsWith(HELD_PREFIX)) return undefined;
  return `reader.html?${new URLSearchParams({ id: doc_id, start: `${start}`, end: `${end}` })}`;
}
