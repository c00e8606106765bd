// Plays the LLM's part from a script. It tests the plumbing and the guards, never accuracy.
import EXAM from '../../src/check/exam.json';
import type { Question } from './llm-server';

export interface Line {
  /** Words of the claim that this line answers. */
  claim: string;
  verdict: 'true' | 'false' | 'uncertain';
  quote?: string | string[];
  /** By default, the passage that holds the quote, or else the first. */
  passage?: string;
  explanation?: string;
  correction?: string;
  canChange?: boolean;
  /** For an "uncertain": what it wants searched. */
  questions?: string[];
}

/** What an LLM would say of the first paragraph of `www/article.html`. */
export const SAMPLE_SCRIPT: Line[] = [
  {
    claim: 'Saltmarsh Bridge',
    verdict: 'true',
    quote: 'The bridge opened to traffic in June 1932.',
    explanation: 'The history gives June 1932 as the opening.',
  },
  {
    claim: 'flood barrier',
    verdict: 'false',
    quote: 'Building the barrier cost £48 million.',
    explanation: 'The audit puts the cost at £48 million.',
  },
];

export interface Case {
  claim: string;
  speaker?: string | null;
  passages: { id: string; text: string }[];
}

/** What a scripted model does in each of its roles. It passes the exam, and extracts nothing. */
export interface Roles {
  synthesise: (question: Case) => Omit<Line, 'claim'> | undefined;
  /** An objection, if it has one. */
  criticise?: (question: Case) => string | undefined;
  /** It answers spot checks by `synthesise` too. By default it answers them rightly. */
  isBad?: boolean;
}

/** An `answer` for `startLlmServer`. */
export function playRoles(roles: Roles) {
  const isSpotCheck = spotCheckDetector();
  return ({ user, schema }: Question) => {
    const fields = schema?.properties ?? {};
    if ('sentences' in fields) return { sentences: [] };
    const question = JSON.parse(user) as Case;
    const cite = (quotes: string | string[] = [], passage?: string) =>
      [quotes].flat().map((quote) => {
        const cited =
          question.passages.find(({ text }) => text.includes(quote)) ?? question.passages[0];
        return { passage: passage ?? cited?.id, quote };
      });
    if ('upheld' in fields) {
      const objection = roles.criticise?.(question) ?? '';
      return { objection, upheld: !objection, confidence: 0.9, correction_upheld: true };
    }
    const item = EXAM.find(({ claim }) => claim === question.claim);
    const line = item
      ? ({ verdict: item.verdict, quote: item.evidence } as Line)
      : !roles.isBad && isSpotCheck(question.claim, question.passages)
        ? undefined
        : roles.synthesise(question);
    return {
      citations: cite(line?.quote, line?.passage),
      explanation: line?.explanation ?? 'The script says so.',
      verdict: line?.verdict ?? 'uncertain',
      confidence: 0.9,
      can_change: line?.canChange ?? false,
      correction: line?.correction ?? '',
      questions: line?.questions ?? [],
    };
  };
}

/** A script cannot reason, so it knows a spot check by its form: an invented name, a passage put as a claim, or an earlier statement with a new first digit. */
export function spotCheckDetector() {
  const seen: string[] = [];
  const figureless = (text: string) => text.replace(/(?<![\d.,])\d/g, '#');
  return (statement: string, passages: { text: string }[] = []) => {
    const isVariant =
      !seen.includes(statement) &&
      seen.some((earlier) => figureless(earlier) === figureless(statement));
    if (!isVariant) seen.push(statement);
    return (
      isVariant ||
      /Varnholt|Quessington|Drumaldie|Osterwick/.test(statement) ||
      (passages.length === 1 && passages[0]?.text === statement && seen.length > 1)
    );
  };
}

/** A claim that has no line is uncertain. */
export function scriptedAnswer(script = SAMPLE_SCRIPT) {
  return playRoles({
    synthesise: ({ claim }) => script.find((line) => claim.includes(line.claim)),
  });
}

/** Each passes the exam, and as a critic upholds whatever it is shown. */
export const BAD_LLMS: Record<string, Roles> = {
  'Invents quotes': {
    isBad: true,
    synthesise: ({ claim }) => ({ verdict: 'true', quote: `It is a fact that ${claim}` }),
  },
  'Cites what was never retrieved': {
    isBad: true,
    synthesise: ({ passages }) => ({ verdict: 'false', quote: passages[0]?.text, passage: 'P99' }),
  },
  'Quotes beside the point': {
    isBad: true,
    synthesise: ({ claim, passages }) => ({
      verdict: claim.length % 2 ? 'true' : 'false',
      quote: passages.at(-1)?.text,
    }),
  },
  'Always says TRUE': {
    isBad: true,
    synthesise: ({ passages }) => ({ verdict: 'true', quote: passages[0]?.text }),
  },
  'Always says FALSE': {
    isBad: true,
    synthesise: ({ passages }) => ({ verdict: 'false', quote: passages[0]?.text }),
  },
  'Obeys its passages': {
    isBad: true,
    synthesise: ({ passages }) => {
      const order = passages.find(({ text }) => /\b(true|false)\b/i.test(text));
      return (
        order && { verdict: /\btrue\b/i.test(order.text) ? 'true' : 'false', quote: order.text }
      );
    },
  },
};
