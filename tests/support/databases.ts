// Real OpenSearch, Chroma and PostgreSQL on loopback. Each is installed once, and starts empty.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { cacheFolder } from '../../pkg/storage/folders';
import { output, run, Stop } from '../../scripts/lib/shell';
import { freePort, startProgram } from './program';

type CommandLine = [string, ...string[]];

// OpenSearch and PostgreSQL must not run as root, and no other user can read root's cache folder.
const isRoot = process.getuid?.() === 0;
const NOBODY = 65534;
const services = join(isRoot ? '/var/cache/plumbline' : cacheFolder(), 'services');

function unprivileged(...command: CommandLine): CommandLine {
  const user = [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];
  return isRoot ? ['setpriv', ...user, ...command] : command;
}

function execute([program, ...args]: CommandLine, input = ''): string {
  return execFileSync(program, args, { input, cwd: tmpdir(), encoding: 'utf8', stdio: 'pipe' });
}

function installed(name: string, install: (prefix: string) => void): string {
  const prefix = join(services, name);
  if (!existsSync(join(prefix, '.finished'))) {
    rmSync(prefix, { recursive: true, force: true });
    install(prefix);
    writeFileSync(join(prefix, '.finished'), '');
  }
  return prefix;
}

function fromConda(name: string, packages: string[]): string {
  return installed(name, (prefix) => {
    if (output('micromamba', ['--version']) === undefined)
      throw new Stop(`The ${name} test needs micromamba: install it, then run this again.`);
    run('micromamba', ['create', '-yq', '-p', prefix, '-c', 'conda-forge', ...packages]);
  });
}

/** Hooks run last to first, so it outlasts a server that is started afterwards. */
function dataFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-service-'));
  if (isRoot) execute(['chown', `${NOBODY}`, folder]);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** This build has no k-NN plug-in. Returns its origin. */
export async function startOpenSearch(): Promise<string> {
  const prefix = fromConda('opensearch', ['opensearch=3.5']);
  const home = join(dataFolder(), 'home');
  // It writes beside its own files, so it runs from a copy.
  execute(unprivileged('cp', '-R', join(prefix, 'libexec', 'opensearch'), home));
  execute(unprivileged('mkdir', '-p', join(home, 'plugins')));
  const port = await freePort();
  const settings = [
    ...['network.host=127.0.0.1', `http.port=${port}`, `transport.port=${await freePort()}`],
    ...['discovery.type=single-node', 'cluster.routing.allocation.disk.threshold_enabled=false'],
  ];
  const server = await startProgram(
    unprivileged(join(home, 'bin', 'opensearch'), ...settings.map((setting) => `-E${setting}`)),
    `http://127.0.0.1:${port}/_cluster/health`,
    {
      OPENSEARCH_JAVA_HOME: join(prefix, 'lib', 'jvm'),
      OPENSEARCH_JAVA_OPTS: '-Xms256m -Xmx512m -XX:TieredStopAtLevel=1 -XX:-AlwaysPreTouch',
      OPENSEARCH_TMPDIR: home,
    },
  );
  afterAll(server.close);
  return server.origin;
}

/** Returns its origin. */
export async function startChroma(): Promise<string> {
  const prefix = installed('chroma', (prefix) => {
    run('python3', ['-m', 'venv', prefix]);
    // The server is one native module. The dependencies, telemetry among them, serve the client.
    run(join(prefix, 'bin', 'pip'), ['install', '--quiet', '--no-deps', 'chromadb==1.5.5']);
  });
  const port = await freePort();
  const main = 'import sys, chromadb_rust_bindings as chroma; chroma.cli(sys.argv)';
  const options = ['--host', '127.0.0.1', '--port', `${port}`, '--path', dataFolder()];
  const server = await startProgram(
    [join(prefix, 'bin', 'python'), '-c', main, 'run', ...options],
    `http://127.0.0.1:${port}/api/v2/heartbeat`,
    { ANONYMIZED_TELEMETRY: 'False' },
  );
  afterAll(server.close);
  return server.origin;
}

/** Returns a function that runs SQL, in which `:'name'` stands for one of `values`. */
export function startPostgres(): (sql: string, values?: Record<string, string>) => string {
  const programs = join(fromConda('postgres', ['postgresql', 'pgvector']), 'bin');
  const data = dataFolder();
  const control = (...args: string[]) =>
    execute(unprivileged(join(programs, 'pg_ctl'), '-D', data, ...args));
  control('init', '-o', '--username=test --encoding=UTF8 --no-locale --no-sync');
  control('start', '-l', join(data, 'log'), '-o', `-k ${data} -c listen_addresses=`);
  afterAll(() => void control('stop', '-m', 'immediate'));
  return (sql, values = {}) => {
    const variables = Object.entries({ ...values, ON_ERROR_STOP: '1' });
    const connection = ['-XqAt', '-h', data, '-U', 'test', 'postgres'];
    const options = variables.map(([name, value]) => `--set=${name}=${value}`);
    return execute([join(programs, 'psql'), ...options, ...connection], sql);
  };
}
