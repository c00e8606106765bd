// npm clones the last commit, installs its tools from the registry, and compiles the Rust.
import { pathToFileURL } from 'node:url';
import { join } from 'node:path';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/shell';
import { scratchFolder } from '../support/cli';
import { Consumer } from '../support/consumer';

const scratch = scratchFolder();

test('installed from a git URL, the command and the API check a claim', async () => {
  const consumer = new Consumer(scratch.path('consumer'));
  const home = scratch.path('home');
  await consumer.run('npm', ['install', '--no-audit', `git+${pathToFileURL(root).href}`], {
    // Cargo keeps what it compiles here, and only the results in the clone's own folder.
    CARGO_BUILD_BUILD_DIR: process.env.PLUMBLINE_TEST_TARGET ?? join(root, 'target'),
    PLUMBLINE_HOME: home,
  });
  expect(existsSync(home), 'no model was downloaded').toBe(false);
  await consumer.expectBothToCheck();
}, 1_800_000);
