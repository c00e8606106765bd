import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/shell';

/** The code blocks of the two manuals, each under the file name in the comment that opens it. */
export const EXAMPLES: Record<string, string> = Object.fromEntries(
  ['api.md', 'embedding.md'].flatMap((page) => {
    const markdown = readFileSync(join(root, 'docs/reference', page), 'utf8');
    return Array.from(markdown.matchAll(/^```\w+\n(.*)\n([^]*?)^```$/gm), ([, comment, code]) => [
      /[\w-]+\.\w+/.exec(comment)?.[0],
      code,
    ]);
  }),
);
