// The history's page. `history.html#ID` shows one entry.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { showPage } from '../masthead';
import { EntryView } from './entry';
import { EntryList } from './list';

function History(): JSX.Element {
  const [id, setId] = useState(location.hash.slice(1));
  useEffect(() => {
    const follow = (): void => setId(location.hash.slice(1));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return (
    <>
      {id && <EntryView key={id} id={id} />}
      {/* It stays mounted, so that the search is still there on the way back. */}
      <div hidden={!!id}>
        <EntryList isShown={!id} />
      </div>
    </>
  );
}

showPage('history', <History />);
