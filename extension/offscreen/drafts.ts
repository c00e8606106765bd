import type { DraftCalls, Selection } from '../shared/drafting';
import { keeping } from '../shared/preferences';
import type { EngineHost } from './engine-host';
import type { Handlers } from './watch';

/** For a tab that was closed before it had loaded. */
const LONGEST_HOLD_MS = 60_000;

export function draftHandlers(host: EngineHost): Handlers<keyof DraftCalls> {
  const held = new Map<string, Selection>();
  return {
    hold_selection({ id, selection }) {
      held.set(id, selection);
      setTimeout(() => held.delete(id), LONGEST_HOLD_MS);
    },
    take_selection(id) {
      const selection = held.get(id) ?? null;
      held.delete(id);
      return selection;
    },
    async check_draft({ request, wordFile: word_file, isPrivate }, { onEvent, signal }) {
      const core = await host.configuredCore();
      const { keep, is_private } = await keeping(isPrivate);
      const report = await core.run('draft', { ...request, is_private }, { onEvent, signal });
      if (!keep || is_private) return { id: null, report };
      return core.run('keep_story', { report, sources: request.sources, word_file }, { onEvent });
    },
  };
}
