import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { root } from '../../scripts/lib/shell';
import { commentsIn, partsOf } from '../support/comments';
import { Site } from '../support/site';

const site = new Site();
beforeAll(() => site.start());
afterAll(() => site.close());

test('a page writes the comments into a copy of a Word draft', async () => {
  const { report, papers } = JSON.parse(
    readFileSync('tests/fixtures/story-format-2/backup.jsonl', 'utf8'),
  );
  site.mount('/plumbline', join(root, 'dist/browser'));
  site.file(
    '/desk.html',
    `<script type="module">
      import { createPlumbline } from '/plumbline/index.js';
      globalThis.plumbline = createPlumbline();
    </script>`,
  );
  const page = await site.open('/desk.html');
  const written = await page.evaluate(
    async ({ report, bytes }) => {
      const original = new File([new Uint8Array(bytes)], 'barrier.docx');
      const { file } = await globalThis.plumbline.export(report, 'docx', {
        original,
        includePrivate: true,
      });
      return [...file.bytes];
    },
    { report, bytes: [...Buffer.from(papers.word_file.base64, 'base64')] },
  );
  expect(commentsIn(new Uint8Array(written))).toMatchObject([{ on: '£84 million' }]);
  expect(partsOf(new Uint8Array(written))['word/document.xml']).toContain('<w:b/>');
  expect(site.errors).toEqual([]);
});
