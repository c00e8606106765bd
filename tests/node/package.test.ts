import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { root } from '../../scripts/lib/shell';
import { scratchFolder } from '../support/cli';
import { Consumer } from '../support/consumer';
import { EXAMPLES } from '../support/examples';

const consumer = new Consumer(scratchFolder().path('consumer'));
beforeAll(() => consumer.installPacked());

test('installed from its tarball, the command and the API check a claim', async () => {
  await consumer.expectBothToCheck();
});

test('a source plug-in decides a claim, and Node exits without close()', async () => {
  expect(await consumer.runExample('source-plug-in.mjs')).toBe('TRUE Our archive\n');
});

test('the manual’s debate takes a file between rounds, and its export is verified', async () => {
  expect(await consumer.runExample('debate.mjs')).toBe(
    'LLM calls: 0\nquotation Building the Ammer flood barrier cost £48 million.\nVerified: true\n',
  );
});

test('the manual’s draft is corrected and signed off', async () => {
  expect(await consumer.runExample('draft.mjs')).toBe(
    'problem £84 million / £48 million\nSigned off by Ada Reck\n',
  );
});

test('a server can import every entry, and both builds export the same', async () => {
  consumer.write(
    'server.mjs',
    `import 'plumbline/element';
    import 'plumbline/viewer';
    import * as onNode from 'plumbline';
    import * as inBrowser from './node_modules/plumbline/dist/browser/index.js';
    for (const api of [onNode, inBrowser]) console.log(Object.keys(api).join(), typeof api.createPlumbline().check);`,
  );
  expect(await consumer.run(process.execPath, ['server.mjs'])).toBe(
    'PlumblineError,createPlumbline function\n'.repeat(2),
  );
});

test('the declarations type-check in a strict consumer', async () => {
  consumer.write(
    'typed.ts',
    `import { createPlumbline, PlumblineError, type SourcePlugin, type Verdict } from 'plumbline';
    import 'plumbline/element';
    import 'plumbline/viewer';
    const archive: SourcePlugin = { name: 'Archive', search: async ({ query }) => [{ text: query }] };
    const plumbline = createPlumbline({ sources: ['wikipedia', archive] });
    await plumbline.library.add(['A text.', new File([], 'a.pdf')]);
    const { claims } = await plumbline.check('A claim.');
    export const verdicts: Verdict[] = claims.flatMap((one) => (one.state === 'checked' ? one.verdict : []));
    export const kindOf = (error: PlumblineError): string => error.failure.kind;
    // @ts-expect-error A claim that failed has no verdict.
    claims[0].verdict;
    const debate = await plumbline.debate('A motion.', { onPause: ({ add }) => add(['A text.']) });
    await plumbline.export([debate, await plumbline.panel('Why?')], 'html');
    // @ts-expect-error There is no such lens.
    await plumbline.estimateDebate('A motion.', { lenses: ['cynic'] });
    // @ts-expect-error There is no such source.
    createPlumbline({ sources: ['rumour'] });
    document.querySelector('plumbline-check')?.start();
    document.addEventListener('plumbline-shown', ({ detail }) => detail.missing.length);`,
  );
  const options = '--noEmit --strict --module nodenext --target es2022 --skipDefaultLibCheck';
  const compiler = join(root, 'node_modules/typescript/bin/tsc');
  expect(await consumer.run(process.execPath, [compiler, ...options.split(' '), 'typed.ts'])).toBe(
    '',
  );
});

test('the package exports the types that the manual lists, and no others', () => {
  const read = (file: string) => readFileSync(join(root, file), 'utf8');
  const exported = read('dist/types/api/node.d.ts').match(/(?<=export type )[^;]*(?= from)/g);
  const listed = /## Types\n[^]*?\n## /
    .exec(read('docs/reference/api.md'))[0]
    .match(/(?<=[|,] `)\w+(?=`[, ])/g);
  expect(
    exported
      .join()
      .match(/[\w*]+/g)
      .sort(),
  ).toEqual(listed.filter((name) => name !== 'PlumblineError').sort());
});

test('each example in the manuals is one that this file or the browser tests run', () => {
  expect(Object.keys(EXAMPLES).sort()).toEqual([
    ...[
      'check.html',
      'debate.mjs',
      'draft.mjs',
      'llm-plug-in.js',
      'llm-proxy.mjs',
      'other-origin.csp',
      'published.html',
    ],
    ...['quick-start.mjs', 'same-origin.csp', 'source-plug-in.mjs', 'theme.css'],
  ]);
});
