import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Exchange, JobSummary, Span, SpanKind } from '../../../pkg/core-types';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted, moment } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { duration } from '../time';
import { useLoaded } from '../use-loaded';

const SPAN_KINDS: Record<SpanKind, string> = {
  stage: 'Stage',
  search: 'Search',
  search_call: 'Web search by',
  llm: 'LLM',
  cache_hit: 'Cache hit',
};

/** The others read well enough as they are named. */
const TASKS: Record<string, string> = {
  examine_llm: 'Model exam',
  test_llm: 'Test of the LLM',
  test_source: 'Test of a source',
  panel: 'Expert panel',
};

/** Its spans are fetched when it is unfolded. */
export function Job({ job }: { job: JobSummary }): JSX.Element {
  const { task, subject, started, failure, totals } = job;
  const [isOpen, setOpen] = useState(false);
  const name =
    TASKS[task] ?? task.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
  const facts = [
    subject && name,
    moment(started),
    duration(totals.milliseconds),
    totals.llm_calls > 0 && counted(totals.llm_calls, 'LLM call'),
    totals.cache_hits > 0 && counted(totals.cache_hits, 'cache hit'),
    failure?.kind === 'cancelled' && 'cancelled',
  ];
  return (
    <details class="traced" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <strong dir="auto">{subject ?? name}</strong>{' '}
        <span class="facts">
          {facts.filter(Boolean).join(' · ')}
          {totals.errors > 0 && <em> · {counted(totals.errors, 'error')}</em>}
        </span>
      </summary>
      {isOpen && <Spans job={job} />}
    </details>
  );
}

function Spans({ job }: { job: JobSummary }): JSX.Element {
  const { value: trace, failure } = useLoaded([job.id], () => callEngine('get_trace', job.id));
  const problem = failure ?? (job.failure?.kind !== 'cancelled' && job.failure);
  return (
    <>
      {problem && <FailureNote failure={problem} />}
      {trace === null && <p class="hint">This trace is no longer kept.</p>}
      {trace?.spans.length === 0 && <p class="hint">It made no search and no LLM call.</p>}
      <ol class="spans">
        {trace?.spans.map((span, index) => (
          <SpanRow key={index} span={span} job={job} />
        ))}
      </ol>
      {!!trace?.spans_left_out && (
        <p class="hint">{trace.spans_left_out} more steps count in the totals, and are not kept.</p>
      )}
    </>
  );
}

function SpanRow({ span, job }: { span: Span; job: JobSummary }): JSX.Element {
  const { kind, name, subject, started, milliseconds, failure, exchange } = span;
  const share = (part: number): string =>
    `${Math.min((100 * part) / (job.totals.milliseconds || 1), 100)}%`;
  const left = share(Date.parse(started) - Date.parse(job.started));
  return (
    <li data-kind={kind}>
      <p>
        <span class="facts">{SPAN_KINDS[kind]}</span> {name}{' '}
        {subject !== job.subject && (
          <span class="facts" dir="auto">
            {subject}
          </span>
        )}
      </p>
      <span class="timeline" aria-hidden="true">
        <span style={{ left, width: share(milliseconds) }} />
      </span>
      <span class="size">{duration(milliseconds)}</span>
      {failure && (
        <p class="span-failure">
          {failure.message} {failure.next_step}
        </p>
      )}
      {exchange && <ExchangeView {...exchange} />}
    </li>
  );
}

function ExchangeView(exchange: Exchange): JSX.Element {
  const { provider, system, prompt, reply, input_tokens, output_tokens } = exchange;
  const tokens =
    input_tokens === undefined
      ? 'tokens not counted'
      : `${counted(input_tokens, 'token')} in, ${output_tokens ?? 0} out`;
  return (
    <details>
      <summary>
        Prompt and reply · {provider} · {tokens}
      </summary>
      {Object.entries({ Instructions: system, Prompt: prompt, Reply: reply }).map(
        ([name, text]) => (
          <figure key={name}>
            <figcaption class="facts">{name}</figcaption>
            <pre dir="auto">{text || '(none)'}</pre>
          </figure>
        ),
      )}
    </details>
  );
}
