// The first run, and afterwards the options page.
import { render } from 'preact';
import { toFailure } from '../../../pkg/failure';
import { Brand } from '../../../pkg/views/brand';
import { FailureNote } from '../../../pkg/views/failure-note';
import { callEngine } from '../../shared/engine';
import { loadPreferences } from '../../shared/preferences';
import { closeSpareWelcome, readDemo } from './demo';
import { SetupForm } from './form';

await closeSpareWelcome();
const content = await Promise.all([callEngine('setup_info', null), loadPreferences()]).then(
  ([info, saved]) => <SetupForm info={info} saved={saved} demo={readDemo()} />,
  (error: unknown) => <FailureNote failure={toFailure(error)} />,
);
render(
  <>
    <header class="masthead">
      <Brand />
      <span class="facts">No account, no server, no telemetry</span>
    </header>
    <main>{content}</main>
  </>,
  document.body,
);
