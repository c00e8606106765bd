import type { Document, Expert, Lens } from '../../core-types';
import type { Plan, Surroundings } from './host';

/** When a debate waits between rounds. */
export type Pausing = 'thin' | 'always' | 'never';

/** The form, as the user has filled it in. */
export interface Draft {
  kind: Plan['kind'];
  text: string;
  date?: string;
  url?: string;
  collections: string[];
  documents: Document[];
  areInterviews: boolean;
  onlyDocuments: boolean;
  rounds: number;
  pausing: Pausing;
  lenses: Lens[];
  experts: Expert[];
  auditModel: string;
}

export type Initial = Partial<Pick<Draft, 'kind' | 'text' | 'date' | 'url' | 'collections'>>;

export function draftOf({
  kind = 'debate',
  text = '',
  collections = [],
  date,
  url,
}: Initial): Draft {
  return {
    ...{ kind, text, collections, date, url },
    documents: [],
    areInterviews: false,
    onlyDocuments: false,
    rounds: 2,
    pausing: 'thin',
    lenses: ['empiricist', 'philosopher'],
    experts: [],
    auditModel: '',
  };
}

export function marked(documents: Document[], areInterviews: boolean): Document[] {
  return areInterviews ? documents.map((one) => ({ ...one, interview: true })) : documents;
}

export function planOf(draft: Draft, llm: Surroundings['llm']): Plan {
  const { kind, date, url, collections, rounds, lenses, experts } = draft;
  const topic = {
    ...{ date, url, collections },
    text: draft.text.trim(),
    documents: marked(draft.documents, draft.areInterviews),
    only_documents: draft.onlyDocuments,
    audit_model: (llm && draft.auditModel.trim()) || undefined,
  };
  return kind === 'debate'
    ? { kind, request: { ...topic, rounds, lenses, pause: draft.pausing !== 'never' } }
    : { kind, request: { ...topic, experts } };
}
