import type { DeskHost, Offers } from '../../../pkg/views/desk/host';
import { callEngine } from '../../shared/engine';
import { loadPreferences, notSetUp } from '../../shared/preferences';
import { sourceReader } from '../read-source';
import { readerLink } from '../reader-link';
import { remoteSources } from '../remote-sources';

const CROSSREF = { name: 'Crossref', receives: 'Crossref is sent the DOIs of the papers found.' };

export function deskHost(isPrivate: boolean): DeskHost {
  return {
    read: sourceReader(isPrivate),
    check: (request, { wordFile, ...job }) =>
      callEngine('check_draft', { request, wordFile, isPrivate }, job),
    // It changes only an entry that is there, so a story that was kept stays true to the desk.
    act: (report, change) =>
      callEngine('act_on_story', { report, change, keep: true, is_private: isPrivate }),
    exporter: (report, word_file) => (how) =>
      callEngine('export_reports', { ...how, reports: [report], word_file, is_private: isPrivate }),
    readerLink,
  };
}

export async function loadOffers(): Promise<Offers> {
  const preferences = await loadPreferences();
  if (!preferences) throw notSetUp();
  const { llm, sources, crossref, use_library } = preferences.engine;
  const info = await callEngine('setup_info', null);
  const remote = remoteSources(sources, info);
  const provider = info.providers.find(({ provider }) => provider === llm?.provider);
  const place = URL.parse(llm?.url ?? '')?.host ?? provider?.name;
  return {
    hasLibrary: use_library,
    // The engine asks Crossref only along with the other sources.
    remote: crossref && remote.length > 0 ? [...remote, CROSSREF] : remote,
    llm: llm && `${llm.model} at ${place}`,
  };
}
