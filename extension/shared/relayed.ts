// The engine's tasks that a page asks for as they are.
import type { JobEvent, Tasks } from '../../pkg/core-types';

export const HISTORY_TASKS = [
  'list_history',
  'get_entry',
  'review_entry',
  'remove_entry',
  'clear_history',
  'back_up_history',
  'restore_history',
  'export_reports',
] as const;

export const TRACE_TASKS = ['list_traces', 'get_trace', 'clear_traces'] as const;

export const CONFIRMING_TASKS = ['list_names', 'review_names', 'confirm_names'] as const;

export const NAME_TASKS = [
  ...CONFIRMING_TASKS,
  'find_names',
  'correct_name',
  'preview_text',
  'preview_document',
] as const;

export const SETTINGS_TASKS = [
  'setup_info',
  'list_llm_models',
  'test_llm',
  'exam_result',
  'test_source',
  'test_otlp',
  'clear_cache',
  'list_domains',
  'note_domain',
  'import_domains',
] as const;

export const RELAYED = [
  ...HISTORY_TASKS,
  ...TRACE_TASKS,
  ...NAME_TASKS,
  ...SETTINGS_TASKS,
  'steer_debate',
  'read_url',
  'act_on_story',
  'open_story',
] as const;

export type RelayedCalls = {
  [Name in (typeof RELAYED)[number]]: Tasks[Name] & { event: JobEvent };
};
