// A project outside the checkout, which has installed the package.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { root } from '../../scripts/lib/shell';
import { EXAMPLES } from './examples';

const readJson = (name: string) => JSON.parse(readFileSync(join(root, name), 'utf8'));

export class Consumer {
  constructor(readonly folder: string) {
    this.write('package.json', '{ "name": "consumer", "private": true, "type": "module" }');
  }

  write(name: string, content: string): void {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), content);
  }

  /** Returns its standard output, and rejects if it fails. */
  async run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
    // Under `npm test`, these would point npm back at the checkout.
    const own = Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
    );
    const results = join(this.folder, 'results');
    const options = {
      cwd: this.folder,
      env: { ...Object.fromEntries(own), PLUMBLINE_RESULTS: results, ...env },
      maxBuffer: 1 << 26,
    };
    const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
      throw new Error(`${error.message}${error.stdout}`);
    });
    return stdout;
  }

  runExample(name: string): Promise<string> {
    this.write(name, EXAMPLES[name]);
    return this.run(process.execPath, [name]);
  }

  /** Packs what is built, and installs it with no registry. */
  async installPacked(): Promise<void> {
    // Packing the checkout itself would run `prepare`, which may rebuild `dist` under other tests.
    const copy = join(this.folder, 'checkout');
    cpSync(join(root, 'dist'), join(copy, 'dist'), { recursive: true });
    cpSync(join(root, '.gitignore'), join(copy, '.gitignore'));
    this.write(
      'checkout/package.json',
      JSON.stringify({ ...readJson('package.json'), scripts: {} }),
    );
    const tarball = (await this.run('npm', ['pack', '--silent', '--offline', copy])).trim();
    rmSync(copy, { recursive: true });
    for (const [path, { dev, devOptional, optional }] of Object.entries<Record<string, boolean>>(
      readJson('package-lock.json').packages,
    )) {
      if (path && !dev && !devOptional && !optional)
        cpSync(join(root, path), join(this.folder, path), { recursive: true });
    }
    await this.run('npm', ['install', '--offline', '--no-audit', '--no-fund', `./${tarball}`]);
  }

  /** The API's first example fills a library, which the command then checks against. */
  async expectBothToCheck(): Promise<void> {
    expect(await this.runExample('quick-start.mjs')).toBe(
      'Claims: 1\nFALSE Building the barrier cost £48 million.\nPublished: 1. Left out: 0.\n',
    );
    const claim = 'The Ammer flood barrier was completed in 2023.';
    const args = ['check', '--claim', claim, '--library', 'town', '--sources', 'library', '--json'];
    const report = JSON.parse(await this.run('npx', ['--offline', '--no', 'plumbline', ...args]));
    expect(report.claims[0].verdict).toBe('TRUE');
  }
}
