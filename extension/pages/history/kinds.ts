import type { ReportKind } from '../../../pkg/core-types';

export const KINDS: Record<ReportKind, string> = {
  check: 'Check',
  draft: 'Draft',
  debate: 'Debate',
  panel: 'Expert panel',
};
