import type { Calls } from '../shared/protocol';
import {
  CONFIRMING_TASKS,
  HISTORY_TASKS,
  NAME_TASKS,
  SETTINGS_TASKS,
  TRACE_TASKS,
} from '../shared/relayed';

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
  calls: [
    'resume_library',
    'start_check',
    'start_scan',
    'clear_window',
    'hold_selection',
    'hold_picture',
  ],
};

const LANGUAGES: Name[] = [
  'language_terms',
  'add_languages',
  'cancel_languages',
  'watch_languages',
];

const CARD: Name[] = [
  ...LANGUAGES,
  'watch_claim',
  'recheck',
  'cancel_check',
  'answer_question',
  'send_piece',
  'list_collections',
  'get_review',
  'review_claim',
  'export_claim',
];

const WORKBENCH: Name[] = [
  ...LANGUAGES,
  ...CONFIRMING_TASKS,
  'estimate',
  'deliberate',
  'steer_debate',
  'find_deliberation',
  'follow_deliberation',
  'cancel_deliberation',
  'read_url',
  'review_entry',
  'export_reports',
  'setup_info',
  'list_documents',
  'apply_settings',
  'watch_readiness',
];

const OWN_PAGES: Record<string, Name[]> = {
  '/background.js': BACKGROUND.calls,
  '/card.html': CARD,
  '/debate.html': [...WORKBENCH, 'get_topic'],
  '/draft.html': [
    ...LANGUAGES,
    ...CONFIRMING_TASKS,
    'take_selection',
    'check_draft',
    'act_on_story',
    'open_story',
    'read_url',
    'export_reports',
    'setup_info',
    'watch_readiness',
  ],
  '/history.html': [...HISTORY_TASKS],
  '/traces.html': [...TRACE_TASKS],
  '/names.html': [...NAME_TASKS, 'list_documents', 'watch_readiness'],
  '/panel.html': [
    ...CARD,
    ...WORKBENCH,
    'watch_attention',
    'watch_window',
    'take_picture',
    'start_check',
    'clear_window',
    'start_scan',
    'watch_scan',
    'pause_scan',
    'resume_scan',
    'repeat_scan',
    'usage',
  ],
  '/reader.html': ['get_document'],
  '/setup.html': [
    ...LANGUAGES,
    'remove_languages',
    'apply_settings',
    'watch_readiness',
    ...SETTINGS_TASKS,
    'examine_llm',
    'list_names',
    'correct_name',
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
    'date_documents',
    'remove_namesakes',
    'mark_interviews',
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
