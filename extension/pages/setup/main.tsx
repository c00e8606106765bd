// The first run, and afterwards the options page.
import { render } from 'preact';
import { toFailure } from '../../../pkg/failure';
import { FailureNote } from '../../../pkg/views/failure-note';
import { callEngine } from '../../shared/engine';
import { SAMPLE_COLLECTION } from '../../shared/library';
import { loadPreferences } from '../../shared/preferences';
import { Masthead } from '../masthead';
import { closeSpareWelcome, readDemo } from './demo';
import { SetupForm } from './form';

await closeSpareWelcome();
const content = await Promise.all([
  callEngine('setup_info', null),
  loadPreferences(),
  // A library that cannot be read must not lock the settings.
  callEngine('list_documents', { collection: SAMPLE_COLLECTION, limit: 0 }).catch(() => undefined),
]).then(
  ([info, saved, sample]) => (
    <SetupForm info={info} saved={saved} hasSample={!!sample?.total} demo={readDemo()} />
  ),
  (error: unknown) => <FailureNote failure={toFailure(error)} />,
);
render(
  <>
    <Masthead current="setup" opensTabs />
    <main>{content}</main>
  </>,
  document.body,
);
