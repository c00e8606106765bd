import type { JSX } from 'preact';
import { FailureNote } from '../../../pkg/views/failure-note';
import { callEngine } from '../../shared/engine';
import { loadPreferences, updatePreferences } from '../../shared/preferences';
import { OfferLanguages } from '../remedies';
import { useLoaded, useRefusal, useRevision } from '../use-loaded';
import { Choice, Section } from './controls';

/** Each change counts at once, without "Save". */
export function Languages(): JSX.Element {
  const [revision, revise] = useRevision();
  const { attempt, refusal } = useRefusal();
  const loaded = useLoaded([revision], () =>
    Promise.all([callEngine('language_terms', null), loadPreferences()]),
  );
  const [terms, preferences] = loaded.value ?? [];
  const failure = refusal ?? loaded.failure;
  const switchTo = (other_languages: boolean): void =>
    attempt(async () => {
      await updatePreferences(({ engine }) => ({ engine: { ...engine, other_languages } }));
      await callEngine('apply_settings', null);
      revise();
    });
  return (
    <Section title="Other languages" about="An LLM reads them without this download.">
      {!!terms?.bytes && <OfferLanguages onAdded={revise} />}
      {terms?.bytes === 0 && (
        <>
          <Choice
            name={`Read ${new Intl.ListFormat('en-GB').format(terms.languages ?? [])}`}
            about="The models are on this computer, and are loaded only for such a text."
            checked={!!preferences?.engine.other_languages}
            onChange={switchTo}
          />
          <div class="actions">
            <button
              type="button"
              onClick={() => attempt(() => callEngine('remove_languages', null).then(revise))}
            >
              Delete these models
            </button>
            <span class="hint">This frees their space, and stops any running check.</span>
          </div>
        </>
      )}
      {failure && <FailureNote failure={failure} />}
    </Section>
  );
}
