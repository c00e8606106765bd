import type { JSX } from 'preact';
import { useId, useMemo, useState } from 'preact/hooks';
import type { Document, Estimate } from '../../core-types';
import { Choice } from '../choice';
import { FailureNote } from '../failure-note';
import { Adder } from './adder';
import { planOf, withAdded } from './draft';
import { EvidenceFields, type FieldProps, MethodFields } from './fields';
import type { Plan, WorkbenchHost } from './host';
import { useEstimate } from './use-estimate';

const KINDS = {
  debate: {
    name: 'Debate',
    about: 'Two sides argue a claim or a policy before a jury.',
    asks: 'Statement',
    example: 'The flood barrier was worth its cost.',
    start: 'Start the debate',
  },
  panel: {
    name: 'Expert panel',
    about: 'Up to five experts answer an open question.',
    asks: 'Question',
    example: 'What has the flood barrier cost, and what has it done?',
    start: 'Ask the panel',
  },
};

interface Props extends FieldProps {
  host: WorkbenchHost;
  onStart: (plan: Plan) => void;
}

export function Form(props: Props): JSX.Element {
  const { host, draft, edit, llm, settingsLink, onStart } = props;
  const group = useId();
  const [isReading, setIsReading] = useState(false);
  // Other settings may need another estimate, or mend one that failed.
  const settings = JSON.stringify([llm?.model, props.sources]);
  const plan = useMemo(() => planOf(draft, llm), [draft, settings]);
  const { estimate, failure } = useEstimate(host, plan);
  const { asks, example, start } = KINDS[draft.kind];
  const canStart = estimate !== undefined && !isReading;
  const add = (added: Document[]): void =>
    edit(({ documents }) => ({ documents: withAdded(documents, added) }));
  return (
    <form
      class="bench-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (canStart) onStart(plan);
      }}
    >
      <div class="bench-kinds" role="radiogroup" aria-label="Way of working">
        {(['debate', 'panel'] as const).map((kind) => (
          <Choice
            group={group}
            isOn={kind === draft.kind}
            onChange={() => edit({ kind })}
            hint={KINDS[kind].about}
          >
            {KINDS[kind].name}
          </Choice>
        ))}
      </div>
      <label class="entry-field">
        {asks}
        <textarea
          dir="auto"
          rows={2}
          placeholder={example}
          value={draft.text}
          onInput={({ currentTarget }) => edit({ text: currentTarget.value })}
        />
      </label>
      <div class="report-columns">
        <EvidenceFields {...props}>
          <Adder
            host={host}
            areInterviews={draft.addsInterviews}
            onInterviews={(addsInterviews) => edit({ addsInterviews })}
            isReading={isReading}
            onReading={setIsReading}
            onRead={add}
          />
        </EvidenceFields>
        <MethodFields {...props} />
      </div>
      {!llm && (
        <p class="report-notice">
          <strong>Without an LLM this is quotation only.</strong> You get audited passages, and no{' '}
          {draft.kind === 'debate' ? 'jury or winner' : 'briefing'}.{' '}
          {settingsLink && (
            <a href={settingsLink} target="_blank">
              Set up an LLM
            </a>
          )}
        </p>
      )}
      {failure && (
        <FailureNote failure={failure}>
          {failure.kind !== 'input' && (
            <button type="button" onClick={() => edit({})}>
              Try again
            </button>
          )}
        </FailureNote>
      )}
      <div class="actions bench-start">
        <button class="primary" disabled={!canStart}>
          {start}
        </button>
        <p aria-live="polite">
          {estimate ? describe(estimate) : llm && 'The number of LLM calls is shown here first.'}
        </p>
      </div>
    </form>
  );
}

function describe({ expected, most, exam }: Estimate): string {
  if (most === 0) return 'No LLM calls.';
  const once = exam > 0 ? `, of which ${exam} are the model’s exam, taken once` : '';
  return `About ${expected} LLM calls, and at most ${most}${once}.`;
}
