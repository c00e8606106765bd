// What the extension's pages offer in place of a plain note of a failure.
import type { JSX } from 'preact';
import { ConfirmNames } from '../../pkg/views/confirm-names';
import { FailureNote } from '../../pkg/views/failure-note';
import { type LanguageHost, LanguageOffer } from '../../pkg/views/language-offer';
import { type Mend, wantsLanguages } from '../../pkg/views/remedies';
import { call } from '../shared/connection';
import { callEngine } from '../shared/engine';
import { LinkAccess } from './card-tools/link-access';
import { useLoaded } from './use-loaded';
import { useWatch } from './use-watch';

export function OfferLanguages(props: {
  cause?: string;
  onAdded?: () => void;
  /** A card cannot start the engine, and has no need to. */
  ask?: typeof call;
}): JSX.Element {
  const { ask = callEngine, ...rest } = props;
  const { latest } = useWatch(ask, 'watch_languages', null);
  const host: LanguageHost = {
    terms: () => ask('language_terms', null),
    add: () => ask('add_languages', null),
    cancel: () => void ask('cancel_languages', null),
  };
  return (
    <LanguageOffer
      {...rest}
      host={host}
      adding={latest ?? undefined}
      showFailure={(failure, retry) => (
        <LinkAccess failure={failure} onAllowed={retry}>
          <FailureNote failure={failure} />
        </LinkAccess>
      )}
    />
  );
}

export function ConfirmInterview(props: {
  id: string;
  cause: string;
  onConfirmed?: () => void;
}): JSX.Element | null {
  const { value, failure } = useLoaded([], () => callEngine('list_names', null));
  if (!value && !failure) return null;
  const tagger = value?.tagger;
  return (
    <ConfirmNames
      {...props}
      host={{
        bytes: tagger?.installed ? 0 : tagger?.download_bytes,
        review: (id) => callEngine('review_names', { id }),
        confirm: (confirmation) => callEngine('confirm_names', confirmation),
      }}
    />
  );
}

/** On the desk and the workbench, whose interviews may be in no library. */
export const mendOnPage: Mend = (failure, onMended) => {
  const { remedy, message } = failure;
  if (remedy?.type === 'confirm_names')
    return (
      <ConfirmInterview key={remedy.id} id={remedy.id} cause={message} onConfirmed={onMended} />
    );
  if (wantsLanguages(failure) && onMended)
    return <OfferLanguages cause={message} onAdded={onMended} />;
  return undefined;
};

/** A card may lie in a web page, so it is shown no interview. The engine checks its claim again. */
export const mendOnCard: Mend = (failure, onMended) => {
  if (wantsLanguages(failure) && onMended)
    return <OfferLanguages ask={call} cause={failure.message} />;
  if (failure.remedy?.type !== 'confirm_names') return undefined;
  return (
    <FailureNote failure={{ ...failure, remedy: undefined }}>
      <a href="names.html" target="_blank">
        Confirm its names
      </a>
      {onMended && <button onClick={onMended}>Try again</button>}
    </FailureNote>
  );
};
