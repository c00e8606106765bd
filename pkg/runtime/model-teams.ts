// Which workers run which model. Each team is ended by itself when it is idle.
import type { Introduction } from './core';
import { JudgeWorkers } from './judge-workers';
import { type ModelCall, modelWorker } from './model-worker';
import type { Platform } from './platform';
import type { Supervisor } from './supervisor';
import { MOST_WORKERS, workersFor } from './team-size';

export function modelTeams(
  introduction: Introduction,
  platform: Platform,
  onNotice: (notice: unknown) => void,
): (call: ModelCall) => Promise<unknown> {
  const team = (teamSize: number): Supervisor =>
    modelWorker({ ...introduction, place: 0, teamSize }, platform, onNotice);
  const size = Math.min(introduction.workers ?? workersFor(platform.cores), MOST_WORKERS);
  // An embedder or a ranker has six blocks of heads, which four or five would share unevenly.
  const smallSize = size >= 6 ? 6 : Math.min(size, 3);
  const judges = new JudgeWorkers({ light: team(size), large: team(size) });
  const [english, multilingual] = [team(smallSize), team(smallSize)];
  const [multilingualJudge, tagger] = [team(size), team(1)];
  return (call) => {
    if (call.method === 'tag') return tagger.call(call.method, call);
    if (call.method === 'build_graph') {
      const builder = team(1);
      return builder.call(call.method, call).finally(() => builder.close());
    }
    if (call.role === 'judge' || call.role === 'large_judge') {
      const which = call.role === 'judge' ? 'light' : 'large';
      return call.method === 'prepare' ? judges.prepare(which, call) : judges.call(which, call);
    }
    if (call.role === 'multilingual_judge') return multilingualJudge.call(call.method, call);
    return (call.role.startsWith('multilingual_') ? multilingual : english).call(call.method, call);
  };
}
