// Plays the LLM's part from a script. It tests the plumbing and the guards, never accuracy.
import type { Question } from './llm-server';

export interface Line {
  /** Words of the claim that this line answers. */
  claim: string;
  verdict: 'true' | 'false' | 'uncertain';
  quote?: string;
  /** By default, the passage that holds the quote, or else the first. */
  passage?: string;
  explanation?: string;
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

/** An `answer` for `startLlmServer`. A claim that has no line is uncertain. */
export function scriptedAnswer(script = SAMPLE_SCRIPT) {
  return ({ user }: Question) => {
    const { claim, passages } = JSON.parse(user) as {
      claim: string;
      passages: { id: string; text: string }[];
    };
    const line = script.find((line) => claim.includes(line.claim));
    const quote = line?.quote;
    const cited = passages.find(({ text }) => quote && text.includes(quote)) ?? passages[0];
    return {
      citations: quote ? [{ passage: line.passage ?? cited?.id, quote }] : [],
      explanation: line?.explanation ?? 'The script says so.',
      verdict: line?.verdict ?? 'uncertain',
      confidence: 0.9,
    };
  };
}
