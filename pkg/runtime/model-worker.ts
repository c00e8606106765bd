// A worker that holds models: all of each, or one slice. The first of a team starts the others.
import { build_graph, ModelRunner } from '#wasm';
import type { Pair, Role } from '../core-types';
import type { Introduction } from './core';
import type { Platform } from './platform';
import type { Handler } from './rpc';
import { Supervisor } from './supervisor';

/** The engine's side of these is `src/wasm/helpers.rs`. */
export type ModelCall =
  | { method: 'prepare'; role: Role }
  | { method: 'embed'; role: Role; texts: string[] }
  | { method: 'rank'; role: Role; query: string; passages: string[] }
  | { method: 'judge'; role: Role; pairs: Pair[] }
  | { method: 'tag'; texts: string[] }
  | { method: 'build_graph'; points: Uint8Array };

interface Step {
  method: 'step';
  role: Role;
  step: Uint8Array;
}

export interface Membership extends Introduction {
  place: number;
  teamSize: number;
}

type OnNotice = (notice: unknown) => void;

export function modelWorker(
  member: Membership,
  platform: Pick<Platform, 'spawn'>,
  onNotice: OnNotice,
): Supervisor {
  return new Supervisor({
    spawn: platform.spawn,
    introduce: async (worker) => void (await worker.call('introduce_model_worker', member)),
    onNotice,
  });
}

export function beModelWorker(member: Membership, platform: Platform, onNotice: OnNotice): Handler {
  const { places, place, teamSize } = member;
  const others = Array.from({ length: place === 0 ? teamSize - 1 : 0 }, (_, other) =>
    modelWorker({ ...member, place: other + 1 }, platform, onNotice),
  );
  // The same buffers go to and fro. Left to the garbage collector, new ones pile up by 100 MB and more.
  const spare: ArrayBuffer[] = [];
  const reuse = (answers: Float32Array<ArrayBuffer>[]): void =>
    void spare.push(...answers.map(({ buffer }) => buffer));
  const ask = (role: Role, bytes: Uint8Array): Promise<unknown[]> => {
    const send = (other: Supervisor): Promise<unknown> => {
      // The answer has a float for each of the step's values, which take at least a byte each.
      const [room, used] = [bytes.length * Float32Array.BYTES_PER_ELEMENT, spare.pop()];
      const buffer = used && used.byteLength >= room ? used : new ArrayBuffer(room);
      const step = new Uint8Array(buffer, 0, bytes.length);
      step.set(bytes);
      return other.call('step', { method: 'step', role, step } satisfies Step, {}, [step.buffer]);
    };
    return Promise.all(others.map(send));
  };
  const options = {
    ...platform.modelOptions(places.modelsFrom),
    team: { place, size: teamSize, ask, reuse },
  };
  const models = new ModelRunner(platform.openStore(places.models), options, onNotice);
  return async (_method, input) => {
    const call = input as ModelCall | Step;
    switch (call.method) {
      case 'step':
        return models.step(call.role, call.step);
      case 'prepare':
        return models.prepare(call.role);
      case 'embed':
        return models.embed(call.role, call.texts);
      case 'rank':
        return models.rank(call.role, call.query, call.passages);
      case 'judge':
        return models.judge(call.role, call.pairs);
      case 'tag':
        return models.tag(call.texts);
      case 'build_graph':
        return build_graph(call.points);
    }
  };
}
