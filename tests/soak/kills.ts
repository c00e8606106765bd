// The ways in which a worker is ended. They take turns.
import { Stop } from '../../scripts/lib/shell';
import type { Random } from '../support/random';
import type { Session } from './session';
import type { Tally } from './tally';
import type { Running } from './workers';

type Kill = (session: Session, random: Random, tally: Tally) => Promise<void>;

/** Has a worker end in place of sending its next few messages, so that a call is surely under way. */
const endWhileSending = (sender: string, after: number): string => `{
  const sender = ${sender};
  const send = sender.postMessage;
  let left = ${after};
  sender.postMessage = function (message) {
    if (left-- > 0) send.call(this, message);
    else close();
  };
}`;

/** The engine starts the first of each team, which starts the other members. */
function membersAmong(workers: Running[]): Running[] {
  const parentOf = (worker?: Running) => workers.find((it) => it.targetId === worker?.parentId);
  return workers.filter((worker) => parentOf(parentOf(worker)));
}

const anyWorker: Kill = async (session, random, tally) => {
  const workers = await session.workers();
  if (workers.length === 0) return;
  if (!(await session.killWorker(random.pick(workers))))
    throw new Stop('The browser would not end a worker.');
  tally.count('Killed', 'any worker, at any moment');
};

const firstOfTeam: Kill = async (session, random, tally) => {
  const workers = await session.workers();
  const members = membersAmong(workers);
  if (members.length === 0) return;
  const { parentId } = random.pick(members);
  const first = workers.find(({ targetId }) => targetId === parentId)!;
  const ending = endWhileSending('Worker.prototype', random.below(10));
  if (!(await session.killWorker(first, ending))) return;
  tally.count('Killed', 'the first of a team, in mid-call');
  if (!(await session.losesAll(members.filter((member) => member.parentId === parentId))))
    tally.breach('flat', 'A worker outlived the first of its team.');
};

const otherMember: Kill = async (session, random, tally) => {
  const members = membersAmong(await session.workers());
  if (members.length === 0) return;
  if (await session.killWorker(random.pick(members), endWhileSending('self', random.below(10))))
    tally.count('Killed', 'another of a team, in mid-call');
};

const serviceWorker: Kill = async (session, _, tally) => {
  await session.stopServiceWorker();
  tally.count('Killed', 'the service worker');
};

export const KILLS = [otherMember, firstOfTeam, anyWorker, serviceWorker];
