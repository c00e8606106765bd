// The manual is held to the product.
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { program } from '../../pkg/cli/program';
import { root } from '../../scripts/lib/shell';
import { CLI, scratchFolder } from '../support/cli';
import { RUNS_ALL } from '../support/extent';

const scratch = scratchFolder();
const read = (page: string) => readFileSync(join(root, page), 'utf8');
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  ...['docs/guide', 'docs/reference'].flatMap((part) =>
    readdirSync(join(root, part)).map((name) => `${part}/${name}`),
  ),
];
const commandsOf = (page: string) =>
  read(page)
    .replaceAll('\\\n', '')
    .match(/(?<=^(\w+=\S+ )?npx )plumbline .*/gm) ?? [];
const allCommands = (command = program) => [command, ...command.commands.flatMap(allCommands)];

test.runIf(RUNS_ALL)(
  'the examples that need nothing of the reader’s run as they are printed',
  async () => {
    symlinkSync(join(root, 'www'), scratch.path('www'));
    const lines = ['README.md', 'docs/reference/records.md'].flatMap(commandsOf);
    const script = ['set -e', `plumbline() { "${process.execPath}" "${CLI}" "$@"; }`, ...lines];
    const { stdout } = await promisify(execFile)('bash', ['-c', script.join('\n')], {
      cwd: scratch.path(''),
      env: {
        ...process.env,
        PLUMBLINE_RECORDS: scratch.path('records'),
        PLUMBLINE_RESULTS: scratch.path('results'),
      },
    });
    expect(stdout).toMatch(/FALSE[^]*£48 million[^]*eleven months late[^]*fits its evidence/);
    expect(readFileSync(scratch.path('report.html'), 'utf8')).toContain('£48 million');
  },
);

test('every other example names a command, and options that it has', () => {
  for (const line of PAGES.flatMap(commandsOf)) {
    let command = program;
    for (const word of line.split(' ').slice(1, 3))
      command = command.commands.find((own) => own.name() === word) ?? command;
    expect(command.commands, line).toEqual([]);
    const options = command.options.map(({ long }) => long);
    expect(options, line).toEqual(expect.arrayContaining(line.match(/--[\w-]+/g) ?? []));
  }
});

test('the reference has every command and option', () => {
  const code = read('docs/reference/cli.md').match(/```[^]*?```|`[^`]+`/g) ?? [];
  const words = new Set(code.join(' ').match(/[\w-]+/g)).add('--version');
  const offered = allCommands().flatMap((command) => [
    command.name(),
    ...command.options.map(({ long }) => long),
  ]);
  expect(offered.filter((word) => !words.has(word))).toEqual([]);
});

test('every link within the manual leads somewhere', () => {
  const anchorOf = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/^#+ |[^\w -]/g, '')
      .replaceAll(' ', '-');
  const isBroken = (page: string, link: string) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(join(root, target))) return true;
    return (
      anchor &&
      !read(target)
        .match(/^#+ .*/gm)
        ?.map(anchorOf)
        .includes(anchor)
    );
  };
  const broken = PAGES.flatMap((page) =>
    (read(page).match(/(?<=\]\()(?!https?:)[^)\s]+(?=\))/g) ?? [])
      .filter((link) => isBroken(page, link))
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
