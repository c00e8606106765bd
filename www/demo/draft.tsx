import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { fromBase64 } from '../../pkg/files/base64';
import { DeskView } from '../../pkg/views/desk/desk';
import type { DeskHost } from '../../pkg/views/desk/host';
import { storyOf } from '../../pkg/views/desk/story';
import { TabStore } from '../../pkg/views/desk/tab-store';
import { Activity } from './activity';
import { exporterOf } from './exporter';
import type { Engine } from './use-engine';

const WIKIPEDIA = { name: 'Wikipedia', receives: 'Wikipedia is sent keywords from each claim.' };

/** The desk, over the public API alone. */
export function Draft({ engine, isShown }: { engine: Engine; isShown: boolean }): JSX.Element {
  const { plumbline, setup, perform } = engine;
  const store = useMemo(() => new TabStore('draft'), []);
  const initial = useMemo(() => storyOf(store.load()), [store]);
  const host: DeskHost = {
    read: (source, signal, onPage) =>
      plumbline.read(source, { signal, onPage: ({ done, total }) => onPage?.(done, total) }),
    async check({ text, sources, date, previous, ...reach }, { signal, onEvent }) {
      const options = {
        ...{ sources, date, previous, onEvent },
        useLibrary: reach.use_library,
        useRemoteSources: reach.use_remote_sources,
        useLlm: reach.use_llm,
      };
      const sends = reach.use_llm || reach.use_remote_sources;
      const report = await perform((signal) => plumbline.draft(text, { ...options, signal }), {
        signal,
        hidesNames: sends && sources.some(({ interview }) => interview),
      });
      return { id: null, report };
    },
    act: (report, change) => plumbline.desk(report, change),
    exporter: (report, file) => (how) => {
      const original = file && { name: file.name, bytes: fromBase64(file.base64) };
      return exporterOf(plumbline, report, original)(how);
    },
  };
  const { asksWikipedia, llm } = setup;
  const offers = {
    hasLibrary: true,
    remote: asksWikipedia ? [WIKIPEDIA] : [],
    llm: llm && `${llm.model} at ${URL.parse(llm.url ?? '')?.host ?? llm.provider}`,
  };
  return (
    <DeskView host={host} offers={offers} initial={initial} store={store}>
      {isShown && <Activity engine={engine} />}
    </DeskView>
  );
}
