// One right-click check, and what must hold of its outcome.
import type { Page } from 'playwright-core';
import type { ClaimsUpdate } from '../../extension/shared/protocol';
import type { ClaimResult, Failure } from '../../pkg/core-types';
import { LOOKS } from '../../pkg/page/states';
import { badgeState } from '../../pkg/views/claim-state';
import { badges } from '../support/browser';
import { until } from './calls';
import { type Fact, placesIn } from './claims';
import type { Session } from './session';
import type { Tally } from './tally';

/** Longer than an LLM is given to answer. */
const PATIENCE_SECONDS = 420;
const DRAWING_SECONDS = 60;

/** Nothing, if the check never ended. */
export async function check(
  session: Session,
  tab: Page,
  fact: Fact,
  tally: Tally,
): Promise<ClaimResult | undefined> {
  const paragraph = await tab.evaluate((claim) => {
    const own = [...document.querySelectorAll('p')].find((one) => one.textContent === claim)!;
    getSelection()?.selectAllChildren(own);
    const { top, bottom } = own.getBoundingClientRect();
    return { top, bottom };
  }, fact.claim);
  const id = await session.rightClick(tab);
  const result = id && (await resultOf(await session.page('panel'), id));
  if (!result) return void tally.breach('ends', `“${fact.claim}” never ended.`);

  tally.count('Jobs', 'checks');
  tally.count('Outcomes', outcomeOf(result));
  if (result.state === 'failed' && !isNamed(result.failure))
    tally.breach('ends', `“${fact.claim}” failed with ${JSON.stringify(result.failure)}.`);
  const mismatch = mismatchOf(fact, result);
  if (mismatch) tally.breach('placed', `“${fact.claim}” ${mismatch}.`);
  if (hidesFailure(fact, result))
    tally.breach('honest', `“${fact.claim}” lacks its evidence, and has no warning.`);
  if (result.state === 'checked' && result.verdict !== 'UNCERTAIN')
    tally.count('Verdicts on evidence from', fact.evidence?.holder ?? 'nowhere');

  const { label } = LOOKS[badgeState(result)];
  const badge = await until(DRAWING_SECONDS, async () => {
    const own = (await badges(tab)).find(({ name }) => name.includes(fact.place));
    return !own?.name.startsWith(LOOKS.pending.label) && own;
  });
  if (!badge) tally.breach('ends', `“${fact.claim}” has no badge with its outcome.`);
  else if (!badge.name.startsWith(label))
    tally.breach('placed', `The badge “${badge.name}” should say ${label}.`);
  else if (badge.y < paragraph.top || badge.y > paragraph.bottom)
    tally.breach('placed', `The badge “${badge.name}” stands beside another paragraph.`);
  return result;
}

/** Follows a check as its card does. */
function resultOf(panel: Page, id: string): Promise<ClaimResult | undefined> {
  return panel.evaluate(
    async ({ id, seconds }) => {
      const port = chrome.runtime.connect();
      let timer;
      const result = await new Promise<ClaimResult | undefined>((resolve) => {
        timer = setTimeout(resolve, seconds * 1000);
        port.onMessage.addListener(({ event }: { event?: ClaimsUpdate }) => {
          const claim = event?.claims[0]?.claim;
          if (claim?.state !== 'pending') resolve(claim);
        });
        port.postMessage({ id: 1, method: 'watch_claim', input: id });
      });
      clearTimeout(timer);
      port.disconnect();
      return result;
    },
    { id, seconds: PATIENCE_SECONDS },
  );
}

function outcomeOf(result: ClaimResult): string {
  if (result.state === 'failed') return `failed (${result.failure.kind})`;
  return result.state === 'checked' ? result.verdict : 'not checkable';
}

/** The only internal fault that the run causes is a worker's death. */
export function isNamed({ kind, message, next_step }: Failure): boolean {
  const isExpected = kind === 'internal' ? /workers stopped/.test(message) : kind !== 'cancelled';
  return isExpected && !!message && !!next_step;
}

/** A server that has the evidence gives it unless it fails. The library may not have it yet. */
function hidesFailure({ place, evidence }: Fact, result: ClaimResult): boolean {
  if (result.state !== 'checked' || !evidence || evidence.holder === 'library') return false;
  const { citations, nearest, trail, warnings } = result;
  const found = JSON.stringify([citations, nearest, trail.rejected]);
  return !found.includes(place) && warnings.length === 0;
}

function mismatchOf(fact: Fact, result: ClaimResult): string | undefined {
  if (result.text !== fact.claim) return `got the result of “${result.text}”`;
  if (result.state !== 'checked') return undefined;
  const { trail, citations, verdict } = result;
  const subjects = [...trail.queries, ...citations.map(({ statement }) => statement)];
  const stranger = placesIn(subjects.join(' ')).find((place) => place !== fact.place);
  if (stranger) return `got a finding on ${stranger}`;
  if (!fact.evidence && verdict !== 'UNCERTAIN') return `got ${verdict} with no evidence`;
  const ownVerdict = fact.evidence?.verdict;
  const restsOnOwn = citations.some(({ quote }) => quote.includes(fact.place));
  return restsOnOwn && ![ownVerdict, 'UNCERTAIN'].includes(verdict)
    ? `got ${verdict}, against its evidence`
    : undefined;
}
