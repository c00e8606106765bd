import { expect, test } from 'vitest';
import { circlesIn } from '../../scripts/lib/circles';
import { rustCircles } from '../../scripts/lib/rust-circles';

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

test('Rust modules are in a circle also through a name that their folder passes on', () => {
  const files = {
    'src/sources/mod.rs': 'pub use settings::{Around, open};',
    'src/sources/settings.rs': 'use super::live::{Guardian, Tavily};',
    'src/sources/live/mod.rs': 'pub use tavily::Tavily;',
    'src/sources/live/tavily.rs': 'use crate::sources::{Around, Query};',
  };
  const found = (changed = {}) => rustCircles(new Map(Object.entries({ ...files, ...changed })));
  expect(found()).toEqual([['src/sources/live', 'src/sources/settings', 'src/sources/live']]);
  expect(found({ 'src/sources/mod.rs': 'pub use settings::open; pub struct Around;' })).toEqual([]);
});
