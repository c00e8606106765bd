import { expect, test } from 'vitest';
import { circlesIn } from '../../scripts/lib/circles';

const circles = (files: Record<string, string>) => circlesIn(new Map(Object.entries(files)));

test('a circle is found, also through a type, an export or a late import', () => {
  expect(
    circles({
      'main.ts': "import './a';",
      'a.ts': "import type { B } from './views/b';",
      'views/b.tsx': "export { c } from '../c';",
      'c.ts': "await import('./a');",
    }),
  ).toEqual([['a.ts', 'views/b.tsx', 'c.ts', 'a.ts']]);
});

test('two ways to one file are no circle, and neither is a comment or a package', () => {
  expect(
    circles({
      'a.ts': "import './b'; import './c';",
      'b.ts': "import './c'; import 'a';",
      'c.ts': "// import './a';",
    }),
  ).toEqual([]);
});
