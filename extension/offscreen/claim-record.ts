// What a card may do with the history: it names its claim, and never an entry.
import type { Entry } from '../../pkg/core-types';
import { fail } from '../../pkg/failure';
import type { RunTask } from '../../pkg/runtime/core';
import type { ClaimRecordCalls, ListedClaim } from '../shared/protocol';
import type { Check } from './check';
import type { Context, Handlers } from './watch';

type Find = (id: string, context: Context<never>) => { check: Check; listed: ListedClaim };

export function claimRecordHandlers(run: RunTask, find: Find): Handlers<keyof ClaimRecordCalls> {
  /** Nothing, if it was never kept or has been deleted. */
  async function entryOf({ claim }: ListedClaim): Promise<Entry | undefined> {
    if (claim.state === 'pending' || !claim.entry) return undefined;
    return run('get_entry', claim.entry).catch(() => undefined);
  }

  return {
    get_review: async (id, context) => (await entryOf(find(id, context).listed))?.review ?? null,
    async review_claim({ id, change }, context) {
      const entry = await entryOf(find(id, context).listed);
      if (entry) return run('review_entry', { ...change, id: entry.id });
      throw fail('input', 'This result is not in the history.', 'Check the claim again.');
    },
    async export_claim({ id, how }, context) {
      const { check, listed } = find(id, context);
      const { claim } = listed;
      if (claim.state !== 'checked') {
        throw fail('input', 'This claim has no verdict to copy.', 'Wait for its check to end.');
      }
      const entry = await entryOf(listed);
      const report = { version: 1, claims: [claim], disclosure: claim.disclosure };
      return run('export_reports', {
        ...how,
        ids: entry ? [entry.id] : [],
        reports: entry ? [] : [report],
        is_private: check.origin.isPrivate,
      });
    },
  };
}
