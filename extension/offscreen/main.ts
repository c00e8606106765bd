// The document in which the engine lives. It outlasts the service worker, and answers all the rest.
import { fail } from '../../pkg/failure';
import { serve } from '../../pkg/runtime/rpc';
import { markState } from '../../pkg/views/claim-state';
import { portChannel } from '../shared/connection';
import type { Calls, ClaimsUpdate, EventOf, ListedClaim } from '../shared/protocol';
import { accessOf } from './access';
import { Check } from './check';
import { EngineHost } from './engine-host';
import { libraryHandlers } from './library/handlers';
import { Shelf } from './library/shelf';

// Checks that are marked end with their page. Those in the panel have no such end.
const MOST_UNMARKED = 50;

const changes = new EventTarget();
const changed = (): void => void changes.dispatchEvent(new Event('change'));
const host = new EngineHost(changed, () => shelf.indexer.start());
const shelf: Shelf = new Shelf(host, changed);
const checks = new Set<Check>();

interface Context<Event> {
  onEvent: (event: Event) => void;
  signal: AbortSignal;
  onlyTab?: number;
}

const handlers: {
  [Name in keyof Calls]: (
    input: Calls[Name]['input'],
    context: Context<EventOf<Name>>,
  ) => Calls[Name]['output'] | Promise<Calls[Name]['output']>;
} = {
  start_check(origin) {
    const check = new Check(origin, () => host.configuredCore(), changed);
    checks.add(check);
    const unmarked = [...checks].filter(({ origin }) => origin.tabId === undefined);
    unmarked.slice(0, -MOST_UNMARKED).forEach(forget);
    void check.run();
  },
  async watch_marks(id, context) {
    const { check } = find(id, context);
    await watch(context, () =>
      check.claims.map(({ id, claim, terms }) => {
        return { id, start: claim.start, end: claim.end, state: markState(claim, terms) };
      }),
    );
    forget(check);
  },
  watch_claim(id, context) {
    const { check } = find(id, context);
    return watch(context, () => withDownloads(check.claims.filter((listed) => listed.id === id)));
  },
  watch_window: (windowId, context) =>
    watch(context, () => {
      const here = [...checks].filter(({ origin }) => origin.windowId === windowId);
      return withDownloads(here.reverse().flatMap(({ claims }) => claims));
    }),
  recheck({ id, change }, context) {
    const { check, listed } = find(id, context);
    return check.recheck(listed, change);
  },
  send_piece: ({ id, upload, base64 }, context) => find(id, context).check.receive(upload, base64),
  async list_collections() {
    const { collections } = await host.run('list_documents', { limit: 0 });
    return collections.map(({ name }) => name);
  },
  apply_settings: () => host.applySettings(),
  watch_readiness: (_, context) => watch(context, () => host.readiness),
  setup_info: () => host.run('setup_info', null),
  list_llm_models: (llm, { signal }) => host.run('list_llm_models', llm, { signal }),
  test_llm: (llm, { signal }) => host.run('test_llm', llm, { signal }),
  // Its calls are paid for, so it goes on when the page is closed.
  examine_llm: (llm) => host.run('examine_llm', llm),
  exam_result: (llm) => host.run('exam_result', llm),
  test_source: (source, { signal }) => host.run('test_source', source, { signal }),
  clear_cache: () => host.run('clear_cache', null),
  get_document: (id) =>
    [...checks].map((check) => check.heldDocument(id)).find(Boolean) ??
    host.run('get_document', id),
  watch_library: (_, context) => watch(context, () => shelf.work),
  ...libraryHandlers(host, shelf),
};

function find(id: string, { onlyTab }: Context<never>): { check: Check; listed: ListedClaim } {
  for (const check of checks) {
    if (onlyTab !== undefined && check.origin.tabId !== onlyTab) continue;
    const listed = check.claims.find((listed) => listed.id === id);
    if (listed) return { check, listed };
  }
  throw fail('input', 'This result is no longer held.', 'Select the words and check them again.');
}

function forget(check: Check): void {
  check.cancel();
  checks.delete(check);
  changed();
}

function withDownloads(claims: ListedClaim[]): ClaimsUpdate {
  const isWaiting = claims.some(({ claim }) => claim.state === 'pending');
  const downloads = host.readiness.models.filter(({ stage }) => isWaiting && stage !== 'ready');
  return { claims, downloads };
}

/** Sends a view of the state now, and again whenever that view differs, until the caller leaves. */
function watch<Event>({ onEvent, signal }: Context<Event>, view: () => Event): Promise<void> {
  let sent: string | undefined;
  const send = (): void => {
    const event = view();
    const json = JSON.stringify(event);
    if (json !== sent) onEvent(event);
    sent = json;
  };
  send();
  changes.addEventListener('change', send, { signal });
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve()));
}

chrome.runtime.onConnect.addListener((port) => {
  const { calls, onlyTab } = accessOf(port.sender ?? {});
  serve(portChannel(port), async (method, input, call) => {
    const name = calls.find((name) => name === method);
    if (!name) throw new Error(`the call "${method}" is not allowed from there`);
    return await handlers[name](input as never, { ...call, onlyTab });
  });
});
