import type { JSX } from 'preact';
import { FailureNote } from '../../pkg/views/failure-note';
import { PlainLabel } from '../../pkg/views/plain-label';
import { siteName } from '../shared/automatic-sites';
import { call } from '../shared/connection';
import type { ListedClaim, SendAnswer, SendQuestion } from '../shared/protocol';
import { useRefusal } from './use-loaded';

/** Stands in for a card while its words wait for the user's leave to be sent. */
export function SendQuestionCard(props: {
  listed: ListedClaim;
  question: SendQuestion;
}): JSX.Element {
  const { id, claim } = props.listed;
  const { recipients, site } = props.question;
  const { attempt, refusal } = useRefusal();
  const button = (answer: SendAnswer, name: string): JSX.Element => (
    <button onClick={() => attempt(() => call('answer_question', { id, answer }))}>{name}</button>
  );
  return (
    <article class="claim">
      <header>
        <PlainLabel>Not checked yet</PlainLabel>
      </header>
      <h2 dir="auto">{claim.text}</h2>
      <p class="reason" role="status">
        These words are in a text field or an editor, so they may be unpublished. Checking them
        sends them, or their names and keywords, to{' '}
        {new Intl.ListFormat('en-GB').format(recipients)}. Nothing has been sent.
      </p>
      <div class="actions">
        {site && button('always', `Always send on ${siteName(site)}`)}
        {button('once', 'Send this time')}
        {button('no', 'Do not send')}
      </div>
      {refusal && <FailureNote failure={refusal} />}
    </article>
  );
}
