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
  /** The text around it on its page, by which copies of that page are known. */
  context?: string;
  collections: string[];
  /** Each carries its own mark as an interview. */
  documents: Document[];
  /** Whether the next documents that are added get that mark. */
  addsInterviews: boolean;
  anonymize: boolean;
  onlyDocuments: boolean;
  rounds: number;
  pausing: Pausing;
  lenses: Lens[];
  experts: Expert[];
  auditModel: string;
}

export type Initial = Partial<
  Pick<Draft, 'kind' | 'text' | 'date' | 'url' | 'context' | 'collections'>
>;

export function draftOf({ kind = 'debate', text = '', collections = [], ...page }: Initial): Draft {
  return {
    ...{ kind, text, collections, ...page },
    documents: [],
    addsInterviews: false,
    anonymize: false,
    onlyDocuments: false,
    rounds: 2,
    pausing: 'thin',
    lenses: ['empiricist', 'philosopher'],
    experts: [],
    auditModel: '',
  };
}

/** A text is listed once, and keeps its mark. Another text of the same name replaces nothing. */
export function withAdded(listed: Document[], added: Document[]): Document[] {
  const byText = new Map(listed.map((one) => [one.text, one]));
  const ids = new Set(listed.map(({ id }) => id));
  for (const one of added) {
    const known = byText.get(one.text);
    let suffix = '';
    for (let count = 2; ids.has(one.id + suffix); count++) suffix = ` (${count})`;
    const entry = known ?? { ...one, id: one.id + suffix, title: one.title && one.title + suffix };
    ids.add(entry.id);
    byText.set(one.text, { ...entry, interview: known?.interview || one.interview });
  }
  return [...byText.values()];
}

export function planOf(draft: Draft, llm: Surroundings['llm']): Plan {
  const { kind, date, url, context, collections, documents, anonymize } = draft;
  const { rounds, lenses, experts } = draft;
  const topic = {
    ...{ date, url, context, collections, documents, anonymize },
    text: draft.text.trim(),
    only_documents: draft.onlyDocuments,
    audit_model: (llm && draft.auditModel.trim()) || undefined,
  };
  return kind === 'debate'
    ? { kind, request: { ...topic, rounds, lenses, pause: draft.pausing !== 'never' } }
    : { kind, request: { ...topic, experts } };
}
