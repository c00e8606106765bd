// Plays the speakers of a debate and a panel from a script. It tests the plumbing, never accuracy.
import type { Question } from './llm-server';
import { scriptedAnswer, spotCheckDetector } from './scripted-llm';

export interface ScriptedPoint {
  /** By default, the first quote. */
  statement?: string;
  /** One that no passage holds is cited to a passage that does not exist. */
  quote?: string | string[];
  relevance?: string;
  confidence?: 'high' | 'medium' | 'low';
  kind?: 'evidence' | 'rebuttal' | 'gap' | 'assumption' | 'bias';
  answers?: string;
  section?: 'finding' | 'disagreement';
}

export interface Speaker {
  /** By default, the motion or the question. */
  queries?: string[];
  /** A debater has a list for each round, and an expert one list. A `Response` is sent as it is. */
  turns: (ScriptedPoint[] | Response)[];
}

export interface DeliberationScript {
  for?: Speaker;
  against?: Speaker;
  /** From 0 to 10, for logic and rebuttal under every lens. */
  marks?: { for: number; against: number };
  synthesis?: ScriptedPoint[];
  /** The router calls these. */
  experts?: Partial<
    Record<'Engineering' | 'Finance' | 'Policy' | 'Academia' | 'Industry', Speaker>
  >;
  briefing?: ScriptedPoint[];
  contradictions?: { first: string; second: string; severity: string; explanation: string }[];
  /** The audit model's objection to a statement, if it has one. */
  review?: (statement: string) => string | undefined;
}

interface Asked {
  motion?: string;
  question?: string;
  your_side?: 'for' | 'against';
  your_field?: 'Finance';
  round?: number;
  lenses?: object;
  items?: { number: number; statement: string }[];
}

export const SAMPLE_MOTION = 'The Ammer flood barrier was worth its cost.';
export const SAMPLE_QUESTION = 'What has the Ammer flood barrier cost, and what has it done?';

const CLOSED = 'The barrier has been closed seven times.';
const COST = 'Building the barrier cost £48 million.';
const LATE = 'The Ammer flood barrier was completed in September 2023, eleven months late.';
const queries = ['Ammer flood barrier'];

/** A debate and a panel on `www/sample-library.jsonl`, with sound, wrong and invented citations. */
export const SAMPLE_SCRIPT: DeliberationScript = {
  for: {
    queries,
    turns: [
      [{ quote: CLOSED, relevance: 'It is needed, and it is used.' }],
      [
        {
          kind: 'rebuttal',
          answers: 'against-1',
          quote: 'The national government paid two thirds of that sum',
          statement: 'The national government paid two thirds of the cost of the barrier.',
          relevance: 'The city bore only part of it.',
          confidence: 'medium',
        },
      ],
    ],
  },
  against: {
    queries,
    turns: [
      [
        { quote: COST, relevance: 'That is a great deal for one estuary.' },
        { kind: 'gap', statement: 'No source says what a flood would have cost.' },
      ],
      [{ quote: 'Engineers expect the barrier to fail within a decade.' }],
    ],
  },
  marks: { for: 7, against: 6 },
  synthesis: [{ quote: CLOSED }, { quote: COST }],
  experts: {
    Engineering: { queries, turns: [[{ quote: CLOSED }, { quote: LATE, confidence: 'medium' }]] },
    Finance: {
      queries,
      turns: [[{ quote: COST }, { quote: COST, statement: 'The barrier cost £84 million.' }]],
    },
  },
  briefing: [{ quote: COST }, { quote: CLOSED }],
  contradictions: [
    {
      first: 'engineering-2',
      second: 'finance-1',
      severity: 'low',
      explanation: 'One stresses the delay, and the other the cost.',
    },
  ],
};

/** The tag of the passage or the earlier citation that holds the quote. */
function sourceOf(value: unknown, quote: string): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const shown = value as { source?: string; text?: string; quote?: string };
  if ((shown.text ?? shown.quote)?.includes(quote)) return shown.source;
  return Object.values(value)
    .map((inner) => sourceOf(inner, quote))
    .find(Boolean);
}

function written(asked: Asked, points: ScriptedPoint[] = []) {
  const unknown = '[Source: A study | doc_id=d98 | chunk_id=c99 | year=2020]';
  return points.map(({ quote = [], ...point }) => ({
    citations: [quote].flat().map((words) => ({
      source: sourceOf(asked, words) ?? unknown,
      quote: words,
    })),
    statement: [quote].flat()[0],
    relevance: '',
    confidence: 'high',
    kind: 'evidence',
    ...point,
  }));
}

/** An `answer` for `startLlmServer`. A check's questions, and the exam, go to `otherwise`. */
export function playDeliberation(
  script = SAMPLE_SCRIPT,
  otherwise: (question: Question) => unknown = scriptedAnswer(),
) {
  const isSpotCheck = spotCheckDetector();
  return (question: Question): unknown => {
    const asked = JSON.parse(question.user) as Asked;
    const { your_side, your_field, round = 1 } = asked;
    const speaker = your_side ? script[your_side] : your_field && script.experts?.[your_field];
    const turn = speaker?.turns[round - 1];
    switch (question.schema?.required?.[0]) {
      case 'search_knowledge_base': {
        const filters = { from_year: null, to_year: null, source: null };
        const asks = speaker?.queries ?? [asked.motion ?? asked.question];
        return { search_knowledge_base: asks.map((query) => ({ query, top_k: 4, filters })) };
      }
      case 'arguments':
        if (turn instanceof Response) return turn.clone();
        return { arguments: written(asked, turn), missing_evidence: [], concede: false };
      case 'reviews':
        return {
          reviews: asked.items?.map(({ number, statement }) => {
            const objection = isSpotCheck(statement)
              ? 'The source has otherwise.'
              : (script.review?.(statement) ?? '');
            return { number, objection, upheld: !objection };
          }),
        };
      case 'marks': {
        const mark = (value = 5) => ({
          explanation: 'The script says so.',
          logic: value,
          rebuttal: value,
        });
        const marks = { for: mark(script.marks?.for), against: mark(script.marks?.against) };
        return { marks: Object.keys(asked.lenses ?? {}).map((lens) => ({ lens, ...marks })) };
      }
      case 'synthesis':
        return { synthesis: written(asked, script.synthesis) };
      case 'panel': {
        const names = Object.keys(script.experts ?? {});
        return { panel: names.map((expert) => ({ expert, reason: 'The script says so.' })) };
      }
      case 'claims':
        if (turn instanceof Response) return turn.clone();
        return {
          claims: written(asked, turn),
          perspective: 'The record answers part of the question.',
          confidence: 'medium',
          uncertainties: ['There is only one source.'],
          follow_up_questions: ['What does it cost to run?'],
        };
      case 'contradictions':
        return { contradictions: script.contradictions ?? [] };
      case 'briefing':
        return { briefing: written(asked, script.briefing), open_questions: ['What comes next?'] };
      default:
        return otherwise(question);
    }
  };
}
