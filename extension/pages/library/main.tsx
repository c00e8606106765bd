// The library's page. It only shows and asks: the work is done in the engine's document.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { FailureNote } from '../../../pkg/views/failure-note';
import { callEngine } from '../../shared/engine';
import { loadPreferences, updatePreferences } from '../../shared/preferences';
import { showPage } from '../masthead';
import { useLoaded, useRefusal } from '../use-loaded';
import { useWatch } from '../use-watch';
import { Activity } from './activity';
import { Adding } from './adding';
import { Collections } from './collections';
import { Documents } from './documents';

function Library(): JSX.Element {
  const watched = useWatch(callEngine, 'watch_library', null);
  const revision = watched.latest?.revision ?? 0;
  const [wanted, setWanted] = useState<string>();
  const [choices, setChoices] = useState(0);
  const { attempt, refusal } = useRefusal();
  useEffect(() => attempt(() => callEngine('resume_library', null)), []);
  const loaded = useLoaded([revision, choices], () =>
    Promise.all([callEngine('list_documents', { limit: 0 }), loadPreferences()]),
  );
  const [listing, preferences] = loaded.value ?? [];
  const shown = listing?.collections.find(({ name }) => name === wanted);
  const broken = watched.failure ?? loaded.failure;

  async function choose(name: string, isOn: boolean): Promise<void> {
    await updatePreferences(({ collections = [] }) => {
      const others = collections.filter((other) => other !== name);
      return { collections: isOn ? [...others, name] : others };
    });
    setChoices((made) => made + 1);
  }

  return (
    <>
      <h1>Your library</h1>
      <p class="lede">
        Documents that you trust, kept and searched on this computer.{' '}
        {preferences?.engine.use_library === false ? (
          <>
            Checks do not search it until you tick it in the <a href="setup.html">settings</a>.
          </>
        ) : (
          'Checks quote them as evidence.'
        )}
      </p>
      <Adding shown={shown?.name} attempt={attempt} />
      {refusal && <FailureNote failure={refusal} />}
      {broken && (
        <FailureNote failure={broken}>
          <button onClick={() => location.reload()}>Try again</button>
        </FailureNote>
      )}
      {watched.latest && (
        <Activity
          work={watched.latest}
          unindexed={listing?.unindexed ?? 0}
          isSetUp={!!preferences}
          attempt={attempt}
        />
      )}
      {listing?.total === 0 && (
        <div class="empty">
          <h2>Nothing here yet</h2>
          <p>Add files above, or right-click any page and choose “Add this page to the library”.</p>
          <button onClick={() => attempt(() => callEngine('set_sample', true))}>
            Add the sample library
          </button>
        </div>
      )}
      {listing && listing.total > 0 && (
        <div class="shelves">
          <Collections
            collections={listing.collections}
            total={listing.total}
            shown={shown?.name}
            onShow={setWanted}
            chosen={preferences && (preferences.collections ?? [])}
            onChoose={(name, isOn) => attempt(() => choose(name, isOn))}
          />
          <Documents
            collection={shown?.name}
            total={shown?.documents ?? listing.total}
            revision={revision}
            attempt={attempt}
          />
        </div>
      )}
    </>
  );
}

showPage('library', <Library />);
