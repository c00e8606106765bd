export type JsonLine = { line: number } & ({ row: Record<string, unknown> } | { problem: string });

/** Each line that is not blank, as an object or as what is wrong with it. */
export function parseJsonLines(text: string): JsonLine[] {
  return text.split('\n').flatMap((source, index): JsonLine[] => {
    const line = index + 1;
    if (!source.trim()) return [];
    try {
      const row: unknown = JSON.parse(source);
      const isObject = typeof row === 'object' && row !== null && !Array.isArray(row);
      return [
        isObject
          ? { line, row: row as Record<string, unknown> }
          : { line, problem: 'is not a JSON object' },
      ];
    } catch (error) {
      return [{ line, problem: `is not valid JSON (${(error as Error).message})` }];
    }
  });
}
