// What is sent in place of names, and the way to correct it. `names.html?id=…` previews a document.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { NameCorrection } from '../../../pkg/core-types';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { loadPreferences } from '../../shared/preferences';
import { showPage } from '../masthead';
import { ConfirmInterview } from '../remedies';
import { useLoaded, useRefusal, useRevision } from '../use-loaded';
import { FindNames } from './find';
import { NameRows } from './name-rows';
import { Preview } from './preview';
import { Protect } from './protect';

function Names(): JSX.Element {
  const [revision, revise] = useRevision();
  // A preview can find new names, and must not set itself off again.
  const [previews, setPreviews] = useState(0);
  const [picked, setPicked] = useState('');
  const { attempt, refusal } = useRefusal();
  const loaded = useLoaded([revision, previews], () =>
    Promise.all([callEngine('list_names', null), loadPreferences()]),
  );
  const [list, preferences] = loaded.value ?? [];
  const hidesAll = !!preferences?.engine.privacy?.anonymize_everything;
  const failure = refusal ?? loaded.failure;
  const correct = (correction: NameCorrection): void =>
    attempt(() => callEngine('correct_name', correction).then(revise));
  const needsTagger = !!list && (list.unread_interviews > 0 || hidesAll);
  const mustDownload = needsTagger && !list.tagger.installed;
  return (
    <>
      <h1>Names</h1>
      <p class="lede">
        The people and organisations that get pseudonyms before text leaves this computer.
      </p>
      {list && (
        <p class="hint scope">
          Hidden now: {hidesAll && 'every name that is found in outgoing text, '}the names in{' '}
          <a href="library.html">{counted(list.interviews, 'interview')}</a>, and those that you
          add. The names in an interview that you have removed, or handed to a debate, stay hidden
          until you forget them here. <a href="setup.html">The settings</a> have the list of public
          institutions
          {!hidesAll && ', and can anonymise everything'}.
        </p>
      )}
      {list && (mustDownload || list.unread_interviews > 0) && (
        <FindNames list={list} isSetUp={!!preferences} onFound={revise} />
      )}
      {list?.unconfirmed.map(({ id, title, language }) => (
        <ConfirmInterview
          key={id}
          id={id}
          cause={`“${title}” has text in ${language}, and the name tagger reads only English.`}
          onConfirmed={revise}
        />
      ))}
      {failure && <FailureNote failure={failure} />}
      {list && (
        <div class="naming">
          <Preview
            revision={revision}
            mustDownload={mustDownload}
            onShown={() => setPreviews((shown) => shown + 1)}
            onPick={setPicked}
          />
          <section>
            <h2>Pseudonyms</h2>
            <Protect picked={picked} onCorrect={correct} />
            <NameRows list={list} onCorrect={correct} />
          </section>
        </div>
      )}
    </>
  );
}

showPage('names', <Names />);
