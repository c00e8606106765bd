// A debate or a panel in a tab of its own. `debate.html?claim=ID&kind=panel` starts from a card.
import type { Failure } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { FailureNote } from '../../../pkg/views/failure-note';
import type { Topic } from '../../shared/deliberating';
import { callEngine } from '../../shared/engine';
import { showPage } from '../masthead';
import { Bench } from './bench';

const query = new URLSearchParams(location.search);
const claimId = query.get('claim');
const kind = query.get('kind') === 'panel' ? 'panel' : 'debate';
// Chromium opens an extension's page in a normal window, also for a private one.
const isPrivate = query.has('private') || (await chrome.windows.getCurrent()).incognito;

let topic: Topic | undefined;
let lost: Failure | undefined;
try {
  if (claimId) topic = await callEngine('get_topic', claimId);
} catch (error) {
  lost = toFailure(error);
}

showPage(
  'debate',
  <>
    <h1>Debate and expert panel</h1>
    <p class="lede">
      Have a contested claim argued before a jury, or put an open question to experts. Every
      citation is audited.
    </p>
    {lost && <FailureNote failure={lost} />}
    <Bench initial={{ ...topic, kind }} isPrivate={isPrivate} />
  </>,
  { opensTabs: true, isPrivate },
);
