// Each field of a real report is changed in turn. `verify` must find that, or have said that it cannot.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import type { RunTask } from '../../pkg/runtime/core';
import { AUDIT, HEARING, RIGHT, STORY, UNSOURCED, WRONG } from '../support/barrier-story';
import { fromJsonLines, scratchFolder } from '../support/cli';
import { openEngine, rememberingModels } from '../support/in-thread';
import { LLM_MODEL, type Question, startLlmServer } from '../support/llm-server';
import { playDeliberation, SAMPLE_MOTION, SAMPLE_QUESTION } from '../support/scripted-deliberation';

const documents = fromJsonLines(readFileSync('www/sample-library.jsonl', 'utf8'));
const scratch = scratchFolder();
const reports: Record<string, unknown> = {};
let run: RunTask;

/** It reads two sentences rightly, and invents a quote for a third. */
function readDraft({ user }: Question) {
  const { sentences, passages, story_so_far } = JSON.parse(user);
  if (story_so_far === undefined) return undefined;
  const passage = passages.find(({ text }) => text.includes(RIGHT))?.id;
  const readings = {
    [RIGHT]: ['confirmed', RIGHT],
    [WRONG]: ['problem', 'Building the barrier cost £48 million.'],
    [UNSOURCED]: ['confirmed', UNSOURCED],
  };
  const answer = ({ id, text, mark }) => {
    if (mark) return { id, objection: '', upheld: true, confidence: 0.95 };
    const [status, quote] = readings[text] ?? ['unconfirmed'];
    const words = { explanation: 'See the audit.', draft_words: '', source_words: '' };
    const citations = quote ? [{ passage, quote }] : [];
    return { id, status, citations, confidence: 0.95, kind: 'meaning', ...words };
  };
  return { sentences: sentences.map(answer) };
}

beforeAll(async () => {
  ({ run } = await openEngine(
    scratch.path('library'),
    await rememberingModels(),
    scratch.path('results'),
  ));
  const check = (text: string) => run('check', { text, one_claim: true, evidence: documents });
  reports.true = await check('The Saltmarsh Bridge opened in June 1932.');
  reports.false = await check('The Ammer flood barrier cost £84 million to build.');
  reports.uncertain = await check('The Osk ferry carried 40,000 people in 2018.');
  const sources = [AUDIT, HEARING].map((text, at) => ({
    id: `${at}`,
    title: `Source ${at}`,
    text,
  }));
  let draft = await run('draft', { text: `${STORY.join(' ')} What a day!`, sources });
  reports.draft = draft;
  for (const [sentence, { findings }] of draft.sentences.entries())
    for (const finding of findings.keys())
      draft = await run('act_on_story', {
        report: draft,
        change: { action: 'accept', sentence, finding },
      });
  const change = { action: 'sign_off', name: 'Ada Reck' } as const;
  reports.signed = await run('act_on_story', { report: draft, change });
  const speakers = playDeliberation();
  const server = await startLlmServer({ answer: (asked) => readDraft(asked) ?? speakers(asked) });
  const llm = { provider: 'openai-compatible' as const, url: server.url, model: LLM_MODEL };
  await run('configure', { use_library: false, sources: [], llm, use_judge: true });
  const read = await run('draft', { text: draft.text, sources, use_llm: true });
  expect(read.sentences.map(({ decider }) => decider)).toContain('llm');
  reports.read = read;
  reports.debate = await run('debate', { text: SAMPLE_MOTION, documents, rounds: 1 });
  reports.panel = await run('panel', { text: SAMPLE_QUESTION, documents, experts: ['finance'] });
  await server.close();
});

type Path = (string | number)[];

function leaves(value: unknown, path: Path = []): [Path, unknown][] {
  if (typeof value !== 'object' || value === null) return [[path, value]];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  if (entries.length === 0) return [[path, value]];
  return entries.flatMap(([key, inner]) => leaves(inner, [...path, key]));
}

const OTHER_WORDS: Record<string, string> = {
  ...{ TRUE: 'FALSE', FALSE: 'TRUE', UNCERTAIN: 'TRUE', nothing_found: 'conflict' },
  ...{ supports: 'refutes', refutes: 'supports', judge: 'code', code: 'judge', llm: 'judge' },
  ...{ supported: 'weak', weak: 'supported', unsupported: 'supported', missing: 'supported' },
  ...{ proponent: 'devils_advocate', devils_advocate: 'proponent', high: 'low', low: 'high' },
  ...{ confirmed: 'not_factual', problem: 'confirmed', unconfirmed: 'problem' },
  ...{ not_factual: 'confirmed', differs: 'agrees', agrees: 'differs', not_found: 'differs' },
};

function forgeries(value: unknown): unknown[] {
  if (typeof value === 'boolean') return [!value];
  if (typeof value === 'number') return [value + (Number.isInteger(value) ? 1 : 0.1)];
  if (typeof value !== 'string') return [value ? ['£9000 million'] : '£9000 million'];
  return [OTHER_WORDS[value] ?? `${value} £9000 million`, ...(value ? [''] : [])];
}

function withField(report: unknown, [key, ...rest]: Path, value: unknown): unknown {
  const copy = Array.isArray(report) ? [...report] : { ...(report as object) };
  return Object.assign(copy, {
    [key]: rest.length ? withField(copy[key as never], rest, value) : value,
  });
}

test.each(['true', 'false', 'uncertain', 'draft', 'signed', 'read', 'debate', 'panel'])(
  '%s',
  async (name) => {
    const report = reports[name];
    const { faults, unchecked } = await run('verify', { report });
    expect(faults).toEqual([]);
    const isListed = (path: Path) => {
      const names = `.${path.filter((key) => typeof key === 'string').join('.')}.`;
      return unchecked.some(({ fields }) => fields.some((field) => names.includes(`.${field}.`)));
    };
    const vouchedFor = leaves(report).filter(([path]) => !isListed(path));
    expect(vouchedFor.length).toBeGreaterThan(20);

    const unnoticed = [];
    for (const [path, value] of vouchedFor) {
      for (const forged of forgeries(value)) {
        const outcome = await run('verify', { report: withField(report, path, forged) }).catch(
          (failure) => void expect(failure.kind).toBe('input'),
        );
        if (outcome?.passed && outcome.unchecked.length <= unchecked.length)
          unnoticed.push(`${path.join('.')} = ${JSON.stringify(forged)}`);
      }
    }
    expect(unnoticed).toEqual([]);
  },
);
