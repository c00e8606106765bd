import type { Calls } from '../shared/protocol';

type Name = keyof Calls;

/** It can feed a scan whose id it was given, and start nothing. */
const CONTENT_SCRIPT: Name[] = [
  'watch_marks',
  'hold_scan',
  'scan_part',
  'scan_read',
  'scan_view',
  'scan_gone',
];

export const BACKGROUND: Access = {
  calls: ['resume_library', 'start_check', 'start_scan', 'clear_window'],
};

const OWN_PAGES: Record<string, Name[]> = {
  '/background.js': BACKGROUND.calls,
  '/card.html': ['watch_claim', 'recheck', 'send_piece', 'list_collections'],
  '/panel.html': [
    'watch_attention',
    'watch_window',
    'watch_claim',
    'start_check',
    'clear_window',
    'recheck',
    'send_piece',
    'list_collections',
    'start_scan',
    'watch_scan',
    'pause_scan',
    'resume_scan',
    'usage',
  ],
  '/reader.html': ['get_document'],
  '/setup.html': [
    'apply_settings',
    'watch_readiness',
    'setup_info',
    'list_llm_models',
    'test_llm',
    'examine_llm',
    'exam_result',
    'test_source',
    'clear_cache',
    'usage',
    'list_documents',
    'set_sample',
  ],
  '/library.html': [
    'resume_library',
    'watch_library',
    'cancel_adding',
    'pause_indexing',
    'add_again',
    'dismiss_report',
    'set_sample',
    'list_documents',
    'search_library',
    'move_documents',
    'remove_documents',
    'export_library',
  ],
};

export interface Access {
  calls: Name[];
  /** What lives inside a web page reaches only the checks that are marked in this tab. */
  onlyTab?: number;
}

export function accessOf({ id, origin, url, tab }: chrome.runtime.MessageSender): Access {
  if (id !== chrome.runtime.id || !url) return { calls: [] };
  const onlyTab = tab?.id ?? -1;
  // A service worker's messages may carry no origin.
  const { protocol, host, pathname } = new URL(url);
  if ((origin ?? `${protocol}//${host}`) !== location.origin) {
    return { calls: CONTENT_SCRIPT, onlyTab };
  }
  const calls = OWN_PAGES[pathname] ?? [];
  return pathname === '/card.html' ? { calls, onlyTab } : { calls };
}
