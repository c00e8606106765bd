import { evidenceOf, listOf, textOf } from './arguments';
import { only } from './events';
import { libraryOf } from './library';
import type { Session } from './session';
import type { Plumbline } from './types';

export function plumblineOf(session: Session): Plumbline {
  const { run, settings } = session;
  return {
    async check(text, options = {}) {
      const { title, date, url, links, collections, cache, evidence, onEvent, signal } = options;
      const request = {
        ...{ title, date, url, links, collections, cache },
        text: textOf('text', text),
        one_claim: options.oneClaim,
        evidence: evidence && evidenceOf(evidence),
      };
      const job = { signal, onEvent: only(['claims', 'nearest', 'result'], onEvent) };
      return run('check', request, job);
    },
    async findClaims(text, { title, date, signal } = {}) {
      return run('find_claims', { text: textOf('text', text), title, date }, { signal });
    },
    async audit(claim, evidence, { quote, date, signal } = {}) {
      const request = { claim: textOf('claim', claim), evidence: evidenceOf(evidence) };
      return run('audit', { ...request, quote, date }, { signal });
    },
    async publish(text, approved, { url, title, signal } = {}) {
      const request = { text: textOf('text', text), claims: listOf('approved', approved) };
      return run('publish', { ...request, url, title }, { signal });
    },
    library: libraryOf(session),
    models: {
      async bytesToDownload({ signal } = {}) {
        const { models } = await run('setup_info', null, { signal });
        const needed = ['embedder', 'ranker', ...(settings.use_judge ? ['judge'] : [])];
        return models
          .filter(({ role, installed }) => needed.includes(role) && !installed)
          .reduce((sum, model) => sum + model.download_bytes, 0);
      },
      async prepare({ signal } = {}) {
        await run('prepare_models', null, { signal });
      },
    },
    close: () => session.close(),
  };
}
