export type Row = { row: Record<string, unknown> } | { problem: string };
export type JsonLine = { line: number } & Row;

/** The engine reads no deeper than 128, and wraps what it is given. */
const MAX_JSON_DEPTH = 100;

/** Each line that is not blank, as an object or as what is wrong with it. */
export function parseJsonLines(text: string): JsonLine[] {
  return text
    .split('\n')
    .flatMap((source, index) => (source.trim() ? [{ line: index + 1, ...parseRow(source) }] : []));
}

export function parseRow(source: string): Row {
  try {
    return asRow(JSON.parse(source));
  } catch (error) {
    return { problem: `is not valid JSON (${(error as Error).message})` };
  }
}

export function asRow(value: unknown): Row {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return { problem: 'is not a JSON object' };
  return isDeeperThan(MAX_JSON_DEPTH, value)
    ? { problem: `is nested more than ${MAX_JSON_DEPTH} levels deep` }
    : { row: value as Record<string, unknown> };
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
