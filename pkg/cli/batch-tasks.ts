// What each batch task reads from a row, and what it writes for it.
import type { Document, Labelled } from '../core-types';
import { fail, PlumblineError } from '../failure';
import type { Core } from '../runtime/core';
import { type CheckOptions, requestOptions } from './options';
import { showWait } from './terminal';

type Row = Record<string, unknown>;
export type BatchTask<Output = object> = (
  core: Core,
  row: Row,
  options: CheckOptions,
) => Promise<Output>;

export const BATCH_TASKS = { check: checkRow, audit, claims, search, anonymize } satisfies Record<
  string,
  BatchTask
>;

export async function checkRow(
  core: Core,
  row: Row,
  options: CheckOptions,
): Promise<Omit<Labelled, 'label'>> {
  const request = {
    ...requestOptions(options),
    text: text(row, 'claim'),
    one_claim: true,
    is_in_batch: true,
    date: optionalText(row, 'date') ?? options.date,
    speaker: optionalText(row, 'speaker') ?? options.speaker,
    url: options.url,
    evidence: list(row, 'evidence')?.map(evidence),
    exclude: list(row, 'exclude')?.map(String),
  };
  const { claims } = await core.run('check', request, { onEvent: showWait });
  const [result] = claims;
  if (result?.state === 'failed') throw new PlumblineError(result.failure);
  const unchecked = { verdict: null, confidence: 0, citations: [] };
  return { ...unchecked, ...result };
}

async function audit(core: Core, row: Row, options: CheckOptions): Promise<object> {
  const texts = list(row, 'evidence');
  if (!texts) throw rowError('has no "evidence"');
  return core.run('audit', {
    claim: text(row, 'claim'),
    evidence: texts.map(evidence),
    quote: optionalText(row, 'quote'),
    date: optionalText(row, 'date') ?? options.date,
  });
}

async function search(core: Core, row: Row, { mode, collection }: CheckOptions): Promise<object> {
  const filter = { collections: collection, exclude: list(row, 'exclude')?.map(String) };
  const hits = await core.run('search_library', { text: text(row, 'claim'), mode, filter });
  return { hits: hits.map(({ doc_id, score }) => ({ doc_id, score })) };
}

async function claims(core: Core, row: Row): Promise<object> {
  return { sentences: await core.run('rate_sentences', text(row, 'text')) };
}

function anonymize(core: Core, row: Row): Promise<object> {
  return core.run('anonymize', { text: text(row, 'text') });
}

function evidence(item: unknown, position: number): Document {
  const fields = typeof item === 'string' ? { text: item } : (item as Row | null);
  if (typeof fields?.text !== 'string')
    throw rowError(
      `has an "evidence" item, number ${position + 1}, that is neither a text nor {"text": …}`,
    );
  return {
    id: String(position),
    text: fields.text,
    title: optionalText(fields, 'title') ?? '',
    date: optionalText(fields, 'date'),
    interview: Boolean(fields.interview) || undefined,
  };
}

function text(row: Row, field: string): string {
  const value = optionalText(row, field);
  if (value === undefined) throw rowError(`has no "${field}"`);
  return value;
}

function optionalText(row: Row, field: string): string | undefined {
  const value = row[field] ?? undefined;
  if (value !== undefined && typeof value !== 'string')
    throw rowError(`has a "${field}" that is not a text`);
  return value;
}

function list(row: Row, field: string): unknown[] | undefined {
  const value = row[field] ?? undefined;
  if (value !== undefined && !Array.isArray(value))
    throw rowError(`has an "${field}" that is not a list`);
  return value;
}

export function rowError(problem: string): PlumblineError {
  return fail('input', `The row ${problem}.`, 'Correct it and run it again.');
}
