import { fromJsonLines, runCli, toJsonLines } from './cli';

export const EVIDENCE = 'The Harwick Tower, finished in 1936, is 330 metres tall.';

/** Checks each claim against `EVIDENCE`, through the LLM at `url`. */
export async function checkWithLlm(
  claims: string[],
  llm: { provider: string; url: string; model: string; key: string },
) {
  const options = ['--llm-provider', llm.provider, '--llm-url', llm.url, '--llm-model', llm.model];
  const result = await runCli(['batch', 'check', '-', '--no-cache', ...options], {
    input: toJsonLines(claims.map((claim, id) => ({ id, claim, evidence: [EVIDENCE] }))),
    env: { PLUMBLINE_LLM_KEY: llm.key },
  });
  return { ...result, rows: fromJsonLines(result.stdout) };
}
