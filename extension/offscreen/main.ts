// The document in which the engine lives. It outlasts the service worker, and answers all the rest.
import { fail } from '../../pkg/failure';
import { type Channel, serve } from '../../pkg/runtime/rpc';
import { unreadLanguage } from '../../pkg/views/remedies';
import { portChannel } from '../shared/connection';
import { loadPreferences } from '../shared/preferences';
import type { Attention, Calls, ClaimsUpdate, ListedClaim } from '../shared/protocol';
import { type Access, accessOf } from './access';
import { Check } from './check';
import { claimRecordHandlers } from './claim-record';
import { deliberationHandlers } from './deliberations';
import { draftHandlers } from './drafts';
import { EngineHost } from './engine-host';
import { languageHandlers } from './languages';
import { libraryHandlers } from './library/handlers';
import { LibraryChanges } from './library/changes';
import { markOf } from './marks';
import { pictureHandlers } from './pictures';
import { relayedHandlers } from './relayed';
import { Scans } from './scan/scans';
import { changed, type Context, type Handlers, watch } from './watch';

// Checks that are marked end with their page. Those in the panel have no such end.
const MOST_UNMARKED = 50;

const host = new EngineHost(changed, () => library.indexer.start());
const library: LibraryChanges = new LibraryChanges(host, changed);
const checks = new Set<Check>();
const scans = new Scans(host, attend);
const attention = new Map<number, Attention>();
let running = 0;

const handlers: Handlers<keyof Calls> = {
  async start_check(request) {
    // Settings that cannot be read fail the check itself, where the user sees it.
    const collections = (await loadPreferences().catch(() => undefined))?.collections;
    const origin = { ...request, collections };
    const check = new Check(origin, () => host.configuredCore(), changed);
    checks.add(check);
    unmarked().slice(0, -MOST_UNMARKED).forEach(forget);
    if (origin.tabId === undefined) attend(origin.windowId, 'checks');
    void check.run();
  },
  async watch_marks(id, context) {
    const { check } = find(id, context, checks);
    await watch(context, () => check.claims.map((listed) => markOf(listed, host.hasOwnServer)));
    forget(check);
  },
  watch_claim(id, context) {
    const links = scans.linksAround(id, context.onlyTab);
    if (links) {
      return watch(context, () => {
        return { claims: [], links: links.listed.filter((link) => link.id === id), downloads: [] };
      });
    }
    const { check } = find(id, context);
    return watch(context, () => withDownloads(shown(check).filter((listed) => listed.id === id)));
  },
  watch_attention: (windowId, context) => watch(context, () => attention.get(windowId) ?? null),
  clear_window(windowId) {
    attention.delete(windowId);
    for (const check of unmarked()) if (check.origin.windowId === windowId) forget(check);
  },
  watch_window: (windowId, context) =>
    watch(context, () => {
      const here = [...checks].filter(({ origin }) => origin.windowId === windowId);
      return withDownloads(here.reverse().flatMap(shown));
    }),
  recheck({ id, change }, context) {
    const links = scans.linksAround(id, context.onlyTab);
    if (links) return void links.resume();
    const { check, listed } = find(id, context);
    return check.recheck(listed, change, (...pages) => context.onEvent(pages));
  },
  cancel_check(id, context) {
    const links = scans.linksAround(id, context.onlyTab);
    if (links) return links.pause();
    const { check, listed } = find(id, context);
    check.stop(listed);
  },
  async answer_question({ id, answer }, context) {
    const { check } = find(id, context);
    await check.consent.answer(answer);
    if (answer === 'no' && check.origin.tabId === undefined) forget(check);
  },
  send_piece: ({ id, upload, base64 }, context) => find(id, context).check.receive(upload, base64),
  async list_collections() {
    const { collections } = await host.run('list_documents', { limit: 0 });
    return collections.map(({ name }) => name);
  },
  apply_settings: () => host.applySettings(),
  watch_readiness: (_, context) => watch(context, () => host.readiness),
  // Its calls are paid for, so it goes on when the page is closed.
  examine_llm: (llm) => host.run('examine_llm', llm),
  get_document: (id) =>
    allChecks()
      .map((check) => check.heldDocument(id))
      .find(Boolean) ?? host.run('get_document', id),
  watch_library: (_, context) => watch(context, () => library.work),
  get_topic(id, context) {
    const { check, listed } = find(id, context);
    const { claim, terms, page: url } = listed;
    const { date, collections } = terms;
    return { text: claim.text, date, url, context: check.pageText, collections };
  },
  ...relayedHandlers(host.run),
  ...claimRecordHandlers(host.run, find),
  ...deliberationHandlers(host),
  ...draftHandlers(host),
  ...pictureHandlers((windowId) => attend(windowId, 'checks')),
  ...libraryHandlers(host, library),
  ...languageHandlers(host, checkUnreadAgain),
  ...scans.handlers,
};

function allChecks(): Check[] {
  return [...checks, ...scans.checks];
}

function checkUnreadAgain(): void {
  for (const check of checks) {
    for (const listed of check.claims)
      if (unreadLanguage(listed.claim)) void check.recheck(listed, {});
  }
  scans.resumeWhere(({ claim }) => !!unreadLanguage(claim));
}

function unmarked(): Check[] {
  return [...checks].filter(({ origin }) => origin.tabId === undefined);
}

function attend(windowId: number, tab: Attention['tab']): void {
  attention.set(windowId, { tab, serial: (attention.get(windowId)?.serial ?? 0) + 1 });
  changed();
}

function find(
  id: string,
  { onlyTab }: Context<never>,
  among: Iterable<Check> = allChecks(),
): { check: Check; listed: ListedClaim } {
  for (const check of among) {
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

function shown({ claims, consent, origin: { tabId, isPrivate } }: Check): ListedClaim[] {
  return claims.map((listed) => {
    const question = listed.claim.state === 'pending' ? consent.question : undefined;
    return { ...listed, isMarked: tabId !== undefined, isPrivate, question };
  });
}

function withDownloads(claims: ListedClaim[]): ClaimsUpdate {
  const isWaiting = claims.some(({ claim }) => claim.state === 'pending');
  return { claims, downloads: isWaiting ? host.downloads : [] };
}

/** Whether work or results would be lost with this document. */
export function isBusy(): boolean {
  const { adding, indexing } = library.work;
  const isWorking = running > 0 || !!adding || !!indexing || host.readiness.state === 'preparing';
  return isWorking || checks.size > 0;
}

export function answer(channel: Channel, { calls, onlyTab }: Access): void {
  serve(channel, async (method, input, call) => {
    const name = calls.find((name) => name === method);
    if (!name) throw new Error(`the call "${method}" is not allowed from there`);
    running++;
    try {
      return await handlers[name](input as never, { ...call, onlyTab });
    } finally {
      running--;
    }
  });
}

chrome.runtime.onConnect.addListener((port) =>
  answer(portChannel(port), accessOf(port.sender ?? {})),
);
