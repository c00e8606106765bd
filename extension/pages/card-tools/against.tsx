import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useReading } from '../../../pkg/views/use-reading';
import { call } from '../../shared/connection';
import { askAccess, CAN_ASK } from '../../shared/host-access';
import type { Against, ListedClaim } from '../../shared/protocol';
import { type OpenTab, openTabs, sendFile, sendTab } from './send-source';
import { useAttempt } from './use-attempt';

const TAB_LIST: chrome.permissions.Permissions = { permissions: ['tabs'] };

/** Checks a claim against one address, file or tab, and nothing else. */
export function CheckAgainst({ listed }: { listed: ListedClaim }): JSX.Element {
  // Never filled in from the page: what stands here may be fetched from a private network.
  const [address, setAddress] = useState('');
  const picker = useRef<HTMLInputElement>(null);
  const reading = useReading();
  const { attempt, note } = useAttempt(reading.status);
  const check = (source: () => Promise<Against | null>): void =>
    attempt(() =>
      reading.run(async (_, onPage) => {
        const change = { against: await source() };
        await call('recheck', { id: listed.id, change }, { onEvent: (pages) => onPage(...pages) });
      }),
    );

  function submit(event: Event): void {
    event.preventDefault();
    const typed = address.trim();
    const url = typed.includes('://') ? typed : `https://${typed}`;
    // Some sites can be read without access, so a refusal does not end it.
    const asked = askAccess([url]);
    check(() => asked.then(() => ({ url })));
  }

  function pick({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void {
    const file = input.files?.[0];
    input.value = '';
    if (file) check(() => sendFile(listed.id, file));
  }

  return (
    <>
      <form class="field-row" onSubmit={submit}>
        <label class="wide">
          A web page or PDF
          <input
            inputMode="url"
            placeholder="https://"
            required
            value={address}
            onInput={(e) => setAddress(e.currentTarget.value)}
          />
        </label>
        <button>Check</button>
      </form>
      {CAN_ASK && (
        <Tabs except={listed.page} onChoose={(tab) => check(() => sendTab(listed.id, tab))} />
      )}
      <div class="actions">
        <button onClick={() => picker.current?.click()}>Choose a file…</button>
        <input type="file" hidden ref={picker} onChange={pick} />
        {/* Not by the reading's signal, since the check goes on when its card is closed. */}
        {reading.cancel && (
          <button onClick={() => void call('cancel_check', listed.id)}>Cancel</button>
        )}
        {listed.terms.against && (
          <button class="quiet" onClick={() => check(() => Promise.resolve(null))}>
            Back to all sources
          </button>
        )}
      </div>
      {note ?? (
        <p class="facts">
          {CAN_ASK
            ? 'The browser asks before Plumbline may read a new site.'
            : 'To choose an open tab, or to allow a new site, open this claim in the sidebar.'}
        </p>
      )}
    </>
  );
}

function Tabs(props: { except?: string; onChoose: (tab: OpenTab) => void }): JSX.Element {
  const { except, onChoose } = props;
  const [tabs, setTabs] = useState<OpenTab[]>([]);
  const [seesAll, setSeesAll] = useState(true);
  const list = async (): Promise<void> => {
    setSeesAll(await chrome.permissions.contains(TAB_LIST));
    setTabs(await openTabs());
  };
  useEffect(() => {
    const { onUpdated, onRemoved } = chrome.tabs;
    const events = [onUpdated, onRemoved, chrome.permissions.onAdded];
    const refresh = (): void => void list();
    for (const event of events) event.addListener(refresh);
    refresh();
    return () => events.forEach((event) => event.removeListener(refresh));
  }, []);
  const others = tabs.filter(({ url }) => url !== except);
  return (
    <fieldset class="open-tabs">
      <legend>An open tab, as you see it when signed in</legend>
      {others.map((tab) => (
        <button key={tab.id} onClick={() => onChoose(tab)}>
          <span dir="auto">{tab.title}</span> <span class="facts">{new URL(tab.url).hostname}</span>
        </button>
      ))}
      {seesAll && others.length === 0 && <p class="facts">No other web page is open.</p>}
      {!seesAll && (
        <p class="facts">
          <button
            class="quiet"
            onClick={() => void chrome.permissions.request(TAB_LIST).then(list)}
          >
            List all my tabs
          </button>
          . The browser calls this reading your history. Only their titles and addresses are read,
          for this list.
        </p>
      )}
    </fieldset>
  );
}
