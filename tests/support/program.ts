import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';

/** A Java server takes minutes on a busy machine. */
const START_LIMIT_MS = 480_000;

export interface RunningServer {
  origin: string;
  close: () => Promise<void>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Starts a server program, and waits until `readyUrl` answers with success. */
export async function startProgram(
  [program, ...args]: [string, ...string[]],
  readyUrl: string,
  variables: NodeJS.ProcessEnv = {},
): Promise<RunningServer> {
  const env = { ...process.env, ...variables };
  const child = spawn(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.on('data', (chunk: Buffer) => (log = (log + chunk.toString()).slice(-2000)));
  const ended = once(child, 'exit');
  const close = async () => {
    child.kill();
    await ended;
  };
  const deadline = Date.now() + START_LIMIT_MS;
  while (!(await fetch(readyUrl).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || Date.now() > deadline) {
      await close();
      throw new Error(`${program} did not start:\n${log}`);
    }
    await setTimeout(200);
  }
  return { origin: new URL(readyUrl).origin, close };
}
