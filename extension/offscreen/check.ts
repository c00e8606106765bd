import type { CheckRequest, Claim, Failure, JobEvent } from '../../pkg/core-types';
import { fail, toFailure } from '../../pkg/failure';
import type { Core } from '../../pkg/runtime/core';
import type { ListedClaim, NewCheck } from '../shared/protocol';

// Until the claims are known the selection stands in for them, and it can be of any size.
const PREVIEW_LENGTH = 400;

/** One selection and the state of its claims. It is kept in memory only. */
export class Check {
  claims: ListedClaim[] = [];
  private isSplit = false;
  private readonly lifetime = new AbortController();

  constructor(
    readonly origin: NewCheck,
    private readonly core: () => Promise<Core>,
    private readonly onChange: () => void,
  ) {}

  async run(): Promise<void> {
    const { id, text } = this.origin;
    const end = text?.length ?? 0;
    const whole = { text: text?.slice(0, PREVIEW_LENGTH) ?? '', start: 0, end };
    const placeholder = pending(id, whole);
    this.claims = [placeholder];
    this.onChange();
    let firstRun = this.claims;
    try {
      if (text === undefined) throw nothingRead();
      await this.ask({ text }, (event) => {
        if (event.type !== 'claims') return update(event, firstRun);
        if (event.claims.length === 0) return;
        // The first keeps the selection's id, so that an open card stays open.
        firstRun = event.claims.map((claim, index) =>
          pending(index === 0 ? id : crypto.randomUUID(), claim),
        );
        this.claims = firstRun;
        this.isSplit = true;
      });
      const reason = 'The selection holds no statement that can be checked.';
      if (!this.isSplit) placeholder.claim = { ...whole, state: 'not_checkable', reason };
    } catch (error) {
      failPending(firstRun, toFailure(error));
    }
    this.onChange();
  }

  /** Checks one failed claim again. The others keep their results. */
  async retry(listed: ListedClaim): Promise<void> {
    if (listed.claim.state !== 'failed') return;
    if (!this.isSplit) return this.run();
    listed.claim = pending(listed.id, listed.claim).claim;
    this.onChange();
    try {
      await this.ask({ text: listed.claim.text, one_claim: true }, (event) =>
        update(event, [listed]),
      );
    } catch (error) {
      failPending([listed], toFailure(error));
      this.onChange();
    }
  }

  cancel(): void {
    this.lifetime.abort();
  }

  private async ask(request: CheckRequest, take: (event: JobEvent) => void): Promise<void> {
    const onEvent = (event: JobEvent): void => {
      take(event);
      this.onChange();
    };
    const core = await this.core();
    const input = { ...request, url: this.origin.url, urgent: true };
    await core.run('check', input, { onEvent, signal: this.lifetime.signal });
  }
}

function pending(id: string, { text, start, end }: Claim): ListedClaim {
  return { id, claim: { text, start, end, state: 'pending', nearest: [] } };
}

function update(event: JobEvent, claims: ListedClaim[]): void {
  const listed = 'index' in event && claims[event.index];
  if (!listed) return;
  const { claim } = listed;
  // A claim that is tried again comes back with a span in its own text, not in the selection.
  if (event.type === 'result')
    listed.claim = { ...event.result, start: claim.start, end: claim.end };
  if (event.type === 'nearest' && claim.state === 'pending') claim.nearest = event.passages;
}

function failPending(claims: ListedClaim[], failure: Failure): void {
  for (const listed of claims) {
    const { text, start, end, state } = listed.claim;
    if (state === 'pending') listed.claim = { text, start, end, state: 'failed', failure };
  }
}

function nothingRead(): Error {
  return fail(
    'input',
    'No selected text was found on this page.',
    'Select a sentence first. In a PDF, right-click the selection and choose “Check claim”.',
  );
}
