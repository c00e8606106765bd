import type { JSX } from 'preact';
import type { ModelProgress } from '../../pkg/core-types';
import { ClaimCard } from '../../pkg/views/claim-card';
import { FailureNote } from '../../pkg/views/failure-note';
import { LinkCard } from '../../pkg/views/link-card';
import { Remedies, unreadLanguage } from '../../pkg/views/remedies';
import { call } from '../shared/connection';
import type { ClaimsUpdate, ListedClaim } from '../shared/protocol';
import { useCardActions } from './card-tools/actions';
import { CheckAgainst } from './card-tools/against';
import { EditClaim } from './card-tools/edit';
import { LinkAccess } from './card-tools/link-access';
import { readerLink } from './reader-link';
import { mendOnCard } from './remedies';
import { SendQuestionCard } from './send-question';

export function ClaimList({ claims, links, downloads }: ClaimsUpdate): JSX.Element {
  const offering = claims.find(({ claim }) => unreadLanguage(claim));
  return (
    <Remedies.Provider value={mendOnCard}>
      {links?.map(({ id, link }) => (
        <LinkCard key={id} link={link} {...ordersOn(id)} />
      ))}
      {claims.map((listed) => (
        <Listed
          key={listed.id}
          listed={listed}
          downloads={downloads}
          isOfferedElsewhere={listed !== offering}
        />
      ))}
    </Remedies.Provider>
  );
}

function ordersOn(id: string): { onRetry: () => void; onCancel: () => void } {
  return {
    onRetry: () => void call('recheck', { id, change: {} }),
    onCancel: () => void call('cancel_check', id),
  };
}

function Listed(props: {
  listed: ListedClaim;
  downloads: ModelProgress[];
  isOfferedElsewhere: boolean;
}): JSX.Element {
  const { listed, downloads, isOfferedElsewhere } = props;
  const orders = ordersOn(listed.id);
  const tools = [
    { label: 'Edit', content: <EditClaim listed={listed} /> },
    { label: 'Check against…', content: <CheckAgainst listed={listed} /> },
  ];
  const actions = useCardActions(listed);
  if (listed.question) return <SendQuestionCard listed={listed} question={listed.question} />;
  return (
    <>
      {listed.notice && <FailureNote failure={listed.notice} />}
      <ClaimCard
        claim={listed.claim}
        terms={listed.terms}
        downloads={downloads}
        tools={listed.isCut ? [] : tools}
        actions={actions}
        isOfferedElsewhere={isOfferedElsewhere}
        readerLink={readerLink}
        settingsLink="setup.html"
        {...orders}
        remedy={(failure, plain) => (
          <LinkAccess failure={failure} onAllowed={orders.onRetry}>
            {plain}
          </LinkAccess>
        )}
      />
    </>
  );
}
