import type { JobEvent } from '../../pkg/core-types';
import type { Adding } from '../../pkg/views/language-offer';
import type { LanguageCalls } from '../shared/languages';
import { updatePreferences } from '../shared/preferences';
import type { EngineHost } from './engine-host';
import { changed, type Handlers, watch } from './watch';

export function languageHandlers(
  host: EngineHost,
  onAdded: () => void,
): Handlers<keyof LanguageCalls> {
  let job: { life: AbortController; ending: Promise<void> } | undefined;
  let indexing: Adding['indexing'];

  async function switchTo(other_languages: boolean): Promise<void> {
    await updatePreferences(({ engine }) => ({ engine: { ...engine, other_languages } }));
    await host.reconfigure();
  }

  // The setting comes last: with it, the next text would go on with a download that she cancelled.
  async function add(signal: AbortSignal): Promise<void> {
    const onEvent = (event: JobEvent): void => {
      if (event.type === 'indexing') indexing = event;
      changed();
    };
    await (await host.configuredCore()).run('prepare_languages', null, { signal, onEvent });
    await switchTo(true);
    onAdded();
  }

  return {
    async language_terms() {
      const { language_models, languages } = await host.run('setup_info', null);
      const missing = language_models.filter(({ installed }) => !installed);
      return { languages, bytes: missing.reduce((sum, it) => sum + it.download_bytes, 0) };
    },
    add_languages() {
      if (job) return job.ending;
      const life = new AbortController();
      const ending = add(life.signal).finally(() => {
        job = indexing = undefined;
        host.forgetLanguageDownloads();
      });
      job = { life, ending };
      changed();
      return ending;
    },
    cancel_languages: () => job?.life.abort(),
    watch_languages: (_, context) =>
      watch(context, () => (job ? { download: host.languageDownload, indexing } : null)),
    async remove_languages() {
      job?.life.abort();
      await switchTo(false);
      await host.run('remove_languages', null);
      // A worker that has the models in memory would take them for stored.
      host.restart();
    },
  };
}
